"""All that the learners read."""

import json
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.language.embedding import Embedder
from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.habits import Habits
from onto_enrich.ontology.index import Entity, OntologyIndex
from onto_enrich.proposals.decisions import Verdict
from onto_enrich.proposals.records import PLACING, Kind, Proposal, Status
from onto_enrich.ranking.choices import Weights
from onto_enrich.ranking.reference import Alignment, Reference
from onto_enrich.ranking.taxonomy import Taxonomy

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True, eq=False)
class Fitted:
    """What was learnt before the run: the weights of each question, and the map of `population.looks`."""

    weights: Mapping[str, Weights]
    looks: np.ndarray | None = None

    def save(self, folder: Path = DATA) -> None:
        (folder / "weights.json").write_text(json.dumps(self.weights, indent=1, sort_keys=True) + "\n")
        if self.looks is not None:
            np.save(folder / "looks.npy", self.looks.astype(np.float16))


@cache
def shipped() -> Fitted:
    return Fitted(json.loads((DATA / "weights.json").read_text()), np.load(DATA / "looks.npy").astype(np.float32))


@dataclass(frozen=True, eq=False)
class Knowledge:
    corpus: CorpusIndex
    ontology: OntologyIndex
    embed: Embedder
    reference: Reference | None
    fitted: Fitted = field(default_factory=shipped)
    allowed: frozenset[str] | None = None
    """The only classes that may take new members."""
    verdicts: Sequence[Verdict] = ()
    synonym_property: str = Habits.synonym_property
    new: Mapping[str, Proposal] = field(default_factory=dict)
    """The entities of `ontology` that this run adds, by IRI."""

    @cached_property
    def curated(self) -> OntologyIndex:
        """The ontology without the entities that runs added and nobody reviewed or built on."""
        old = self.ontology
        if not (added := set(old.provisional)):
            return old
        entities = {**old.classes, **old.individuals}
        added -= {
            upper
            for iri in entities.keys() - added
            if not added.isdisjoint(entities[iri].parents)
            for upper in old.ancestors(iri)
        }
        return without(old, added)

    @cached_property
    def taxonomy(self) -> Taxonomy:
        """The classes that are not obsolete. Added ones go last and by name, since their IRIs change when written."""
        added = [entity for iri, entity in self.ontology.classes.items() if iri not in self.curated.classes]
        classes = [*self.curated.classes.values(), *sorted(added, key=lambda entity: phrase_key(entity.label))]
        return Taxonomy([entity for entity in classes if not entity.obsolete], {entity.iri for entity in added})

    def alignment(self, taxonomy: Taxonomy) -> Alignment | None:
        """The reference matched to some classes. That for all of them is made only once."""
        whole = self._alignment
        return whole if whole is None or taxonomy is whole.taxonomy else Alignment(whole.reference, taxonomy)

    @cached_property
    def _alignment(self) -> Alignment | None:
        return Alignment(self.reference, self.taxonomy) if self.reference else None

    def confidence(self, iri: str) -> float:
        """How sure it is that an entity belongs where it stands."""
        return self.ontology.provisional.get(iri, 1.0)

    def with_additions(self, proposals: Iterable[Proposal]) -> Knowledge:
        """What is known once the accepted classes and individuals are written."""
        new: dict[str, Proposal] = {}
        for proposal in proposals:
            if proposal.kind in PLACING and proposal.status is Status.ACCEPTED:
                new.setdefault(proposal.subject, proposal)
        if not new:
            return self

        def entities(kind: Kind) -> dict[str, Entity]:
            added = (p for p in new.values() if p.kind is kind)
            return {p.subject: Entity(p.subject, p.label, p.synonyms, parents=(p.object,)) for p in added}

        old, classes = self.ontology, entities(Kind.CLASS)
        ontology = replace(
            old,
            classes={**old.classes, **classes},
            individuals={**old.individuals, **entities(Kind.INDIVIDUAL)},
            unreviewed=old.unreviewed | {(p.subject, p.predicate, p.object) for p in new.values() if not p.reviewed},
            provisional={**old.provisional, **{iri: p.confidence for iri, p in new.items() if not p.reviewed}},
        )
        return replace(self, ontology=ontology, new=new, allowed=self.allowed and self.allowed | classes.keys())


def without(ontology: OntologyIndex, iris: Container[str]) -> OntologyIndex:
    """An ontology less some classes and individuals that no other is under."""
    classes = {iri: entity for iri, entity in ontology.classes.items() if iri not in iris}
    individuals = {iri: entity for iri, entity in ontology.individuals.items() if iri not in iris}
    return replace(ontology, classes=classes, individuals=individuals)
