"""New classes under each other: "offshore wind farm" under a new "wind farm"."""

from collections.abc import Sequence
from dataclasses import replace

from onto_enrich.language.spelling import phrase_key
from onto_enrich.proposals.records import Alternative, Kind, Proposal, Status, proposal_id
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.profiles import head_words


def nest(proposals: Sequence[Proposal], knowledge: Knowledge, threshold: float) -> list[Proposal]:
    """Move a class under the added class that its label ends in, where the ranker put both in the same branch.

    Both axioms must then hold, so its confidence falls to their product, and it moves only if that is still enough.
    """
    ontology, nested = knowledge.ontology, list(proposals)
    written = [place for place, p in enumerate(nested) if p.kind is Kind.CLASS and p.status is Status.ACCEPTED]
    keys = {nested[place].subject: phrase_key(nested[place].label) for place in reversed(written)}
    earlier = (
        entity
        for iri, entity in ontology.classes.items()
        if iri not in knowledge.curated.classes and not entity.obsolete
    )
    parents = {phrase_key(e.label): (Alternative(e.iri, knowledge.confidence(e.iri), e.label), e.iri) for e in earlier}
    for place in sorted(written, key=lambda place: len(keys[nested[place].subject])) if threshold > 0 else ():
        child = nested[place]
        words = keys[child.subject].split()
        head = head_words(words)
        endings = (" ".join(head[start:]) for start in range(len(head) == len(words), len(head)))
        for parent, branch in filter(None, map(parents.get, endings)):
            allowed = knowledge.allowed is None or branch in knowledge.allowed
            fits = allowed and child.object in {branch, *ontology.ancestors(branch)} - {parent.object}
            if fits and (confidence := round(child.confidence * parent.confidence, 2)) >= threshold:
                nested[place] = replace(
                    child,
                    id=proposal_id(child.kind, child.label, child.predicate, parent.object),
                    object=parent.object,
                    object_label=parent.label,
                    confidence=confidence,
                    alternatives=(Alternative(child.object, child.confidence, child.object_label), *child.alternatives),
                )
                break
        parents.setdefault(
            keys[child.subject], (Alternative(child.subject, nested[place].confidence, child.label), child.object)
        )
    return nested
