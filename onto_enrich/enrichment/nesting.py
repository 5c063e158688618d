"""New classes under each other: "offshore wind farm" under a new "wind farm"."""

from collections.abc import Sequence
from dataclasses import replace

from onto_enrich.language.spelling import key_words, phrase_key
from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.proposals.records import Alternative, Kind, Proposal, Status, proposal_id
from onto_enrich.ranking.profiles import head_words


def nest(proposals: Sequence[Proposal], ontology: OntologyIndex, threshold: float) -> list[Proposal]:
    """Move a class under the new class that its label ends in, where the ranker put both in the same branch.

    Both axioms must then hold, so its confidence falls to their product, and it moves only if that is still enough.
    """
    nested = list(proposals)
    written = [place for place, p in enumerate(nested) if p.kind is Kind.CLASS and p.status is Status.ACCEPTED]
    written.sort(key=lambda place: len(key_words(nested[place].label)))
    mains = {nested[place].subject: phrase_key(nested[place].label) for place in sorted(written, reverse=True)}
    settled: dict[str, tuple[Proposal, str]] = {}
    for place in written if threshold > 0 else ():
        child = nested[place]
        words = mains[child.subject].split()
        head = head_words(words)
        for start in range(len(head) == len(words), len(head)):
            parent, base = settled.get(" ".join(head[start:]), (None, ""))
            if parent and parent.subject != child.subject and child.object in {base, *ontology.ancestors(base)}:
                if (confidence := round(child.confidence * parent.confidence, 2)) >= threshold:
                    nested[place] = replace(
                        child,
                        id=proposal_id(child.kind, child.label, child.predicate, parent.subject),
                        object=parent.subject,
                        object_label=parent.label,
                        confidence=confidence,
                        alternatives=(
                            Alternative(child.object, child.confidence, child.object_label),
                            *child.alternatives,
                        ),
                    )
                    break
        settled.setdefault(mains[child.subject], (nested[place], child.object))
    return nested
