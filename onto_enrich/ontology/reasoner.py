"""Finding the additions that a reasoner shows to be contradictory."""

import tempfile
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.guard import held_back, strongest_first
from onto_enrich.ontology.hermit import Verdict, judge_of
from onto_enrich.ontology.iris import name_words
from onto_enrich.ontology.load import Ontology
from onto_enrich.progress import stage
from onto_enrich.proposals.records import Kind, Proposal


def hold_back_clashes(proposals: Iterable[Proposal], ontology: Ontology) -> list[Proposal]:
    """Make pending the additions that leave a class newly unsatisfiable, or the ontology inconsistent.

    Of several that clash together, the least confident goes. Raises `OntoEnrichError` if Java is missing, if HermiT
    cannot take the ontology, or if it is inconsistent already.
    """
    settled = list(proposals)
    if not _logical(settled):
        return settled
    with stage("Reasoning with HermiT"), tempfile.TemporaryDirectory() as folder:
        judge = judge_of(ontology, Path(folder, "copy.nt"))
        if (before := judge([])) is None:
            raise OntoEnrichError(
                f"{ontology.name}: the ontology is inconsistent before any addition; mend it, or leave out --reasoner"
            )
        # These need no search, and one unsatisfiable class may have drawn many.
        doomed = {
            position: f'the reasoner finds "{_label(proposal.object, ontology)}" unsatisfiable'
            for position, proposal in _logical(settled)
            if proposal.object in before and proposal.subject not in before
        }
        settled = held_back(settled, doomed)
        sound: set[int] = set()
        while culprit := _first_clash(_logical(settled), sound, before, judge):
            position, verdict = culprit
            if verdict is None:
                reason = "the reasoner finds that it makes the ontology inconsistent"
            else:
                labels = {proposal.subject: proposal.label for proposal in settled if proposal.kind is Kind.CLASS}
                victim = min(verdict - before)
                reason = (
                    f'the reasoner finds that it makes "{labels.get(victim) or _label(victim, ontology)}" unsatisfiable'
                )
            settled = held_back(settled, {position: reason})
    return settled


def _logical(proposals: Sequence[Proposal]) -> list[tuple[int, Proposal]]:
    return [(position, p) for position, p in strongest_first(proposals) if p.kind is not Kind.SYNONYM]


def _label(iri: str, ontology: Ontology) -> str:
    return ontology.index.classes[iri].label if iri in ontology.index.classes else name_words(iri)


def _first_clash(
    ranked: list[tuple[int, Proposal]],
    sound: set[int],
    before: frozenset[str],
    judge: Callable[[list[Proposal]], Verdict],
) -> tuple[int, Verdict] | None:
    """The first proposal that the stronger ones cannot bear, by bisection. `sound` gains all that come before it."""
    verdicts: dict[int, Verdict] = {}

    def fails(last: int) -> bool:
        verdict = verdicts[last] = judge([proposal for _, proposal in ranked[: last + 1]])
        return verdict is None or not verdict <= before

    start = sum(position in sound for position, _ in ranked)
    if start == len(ranked) or not fails(len(ranked) - 1):
        return None
    first = bisect_left(range(len(ranked) - 1), True, lo=start, key=fails)
    sound.update(position for position, _ in ranked[:first])
    return ranked[first][0], verdicts[first]
