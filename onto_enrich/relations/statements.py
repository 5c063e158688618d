"""The proposal that states a relation or a restriction."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from math import prod

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.ontology.index import OntologyIndex, Triple
from onto_enrich.proposals.records import Evidence, Kind, Proposal, proposal_id
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.relations.links import Link

_QUOTES = 3


def statement_label(ontology: OntologyIndex, kind: Kind, triple: Triple) -> str:
    """ "Acme owns Brio", or "rotor has part some blade"."""
    ends = ontology.individuals if kind is Kind.RELATION else ontology.classes
    verb = ontology.properties[triple[1]].label + " some" * (kind is Kind.RESTRICTION)
    return f"{ends[triple[0]].label} {verb} {ends[triple[2]].label}"


def statement(knowledge: Knowledge, kind: Kind, triple: Triple, chance: float) -> Proposal:
    """A pending proposal. It requires its new ends, and its confidence includes theirs.

    An end that an earlier run wrote is no surer for that, until someone has reviewed it.
    """
    subject, predicate, target = triple
    ends = knowledge.ontology.individuals if kind is Kind.RELATION else knowledge.ontology.classes
    label = statement_label(knowledge.ontology, kind, triple)
    required = [knowledge.new[iri] for iri in (subject, target) if iri in knowledge.new]
    earlier = [knowledge.ontology.provisional.get(iri, 1.0) for iri in (subject, target) if iri not in knowledge.new]
    return Proposal(
        id=proposal_id(kind, label, predicate, target),
        kind=kind,
        label=label,
        subject=subject,
        predicate=predicate,
        object=target,
        object_label=ends[target].label,
        confidence=round(chance * prod(earlier) * prod(end.confidence for end in required), 3),
        requires=tuple(end.id for end in required),
    )


def quotes(corpus: CorpusIndex, links: Iterable[Link]) -> tuple[Evidence, ...]:
    """The passages of the first few links. That of a pronoun starts at the sentence that names its subject."""

    def passage(link: Link) -> Evidence:
        opening, closing = corpus.evidence(link.start, link.start + 1), corpus.evidence(link.end - 1, link.end)
        document = corpus.document_of(link.start)
        return replace(
            opening, end=closing.end, quote=(document.original or document.text)[opening.start : closing.end]
        )

    return tuple(dict.fromkeys(map(passage, islice(links, _QUOTES))))
