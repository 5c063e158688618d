"""Push the additions of runs to a named graph of a triple store, and take a run back."""

import logging
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import pyoxigraph as ox

from onto_enrich.connectors.http import HttpError
from onto_enrich.connectors.store_claims import (
    bid_predicate,
    claim_predicate,
    claimed_in,
    claiming_updates,
    legend,
    runs_query,
    undoing_updates,
)
from onto_enrich.connectors.store_nodes import LITERAL, Graph, Pairs, Statement, comparable
from onto_enrich.connectors.store_protocol import Store
from onto_enrich.connectors.store_runs import RunTriples, as_reifier, ontology_graph, runs_in, set_apart_the_rest
from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.ontology.iris import NO_BASE, as_written
from onto_enrich.progress import stage

_IRI = re.compile(r'<[A-Za-z][\w+.-]*:[^\x00-\x20<>"{}|^`\\]*>')
_PLAIN_TERM = rf"{_IRI.pattern}|{LITERAL}(?:@[A-Za-z0-9-]+|\^\^{_IRI.pattern})?"
_TERM = re.compile(rf"{_PLAIN_TERM}|<<\( (?:(?:{_PLAIN_TERM}|<<\(|\)>>) )+\)>>")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pushed:
    """`runs` counts the annotated axioms of each run, by its IRI. `sent` omits triples seen to be there already."""

    runs: dict[str, int]
    sent: int


@dataclass(frozen=True)
class Undone:
    """`found` tells whether the graph held the run. It is None if the store would not say."""

    run: str
    found: bool | None


def push(
    triples: Iterable[ox.Triple | ox.Quad],
    endpoint: str | None,
    graph: str,
    *,
    update_endpoint: str | None = None,
    everything: bool = False,
    rdf12: bool = False,
) -> Pushed:
    """Send our annotated axioms among `triples`, with their entities and runs; with `everything`, the rest too.

    Nothing is removed from the graph, and a second push changes nothing. Raises `OntoEnrichError`.
    """
    store = Store(endpoint, update_endpoint, graph)
    with stage("Finding the additions"):
        source = ontology_graph(triples)
        runs = runs_in(source)
        rest = set_apart_the_rest(source, runs) if everything else []
        added = list(dict.fromkeys(triple for run in runs.values() for triple in run.triples))
        nodes = {node: pairs for run in runs.values() for node, pairs in run.annotations.items()}
        _check_terms({term for triple in (*rest, *added) for term in triple})
        _check_terms({term for pairs in nodes.values() for pair in pairs for term in pair})
    counts = {iri[1:-1]: len(run.annotations) for iri, run in runs.items()}
    if not (runs or rest):
        return Pushed(counts, 0)

    with store.client:
        with stage("Reading the graph"):
            seen = store.read()
        held = {_key(triple) for triple in seen or ()}
        is_whole = seen is not None and not store.is_virtuoso
        # An axiom that the graph has on a blank node, as when the file was loaded there, is not doubled.
        nodes = {node: pairs for node, pairs in nodes.items() if not (seen and node in seen.nodes)}
        if seen and (targets := seen.nodes.keys() & {value for pairs in nodes.values() for _, value in pairs}):
            # A new annotation cannot point at a restriction that is blank in the graph, so it brings its own.
            held = {triple for triple in held if targets.isdisjoint(triple)}
        if rdf12:
            nodes = {node: as_reifier(pairs) for node, pairs in nodes.items()}
        if held:
            nodes = {node: pairs for node, pairs in nodes.items() if _missing(((node, *p) for p in pairs), held)}

        sent = _add(
            store, "Recording the runs", (t for iri, run in runs.items() for t in legend(iri, run.triples)), held
        )
        if rdf12 and nodes:
            _try_reifier(store, *next(iter(nodes.items())))
        if seen is not None and is_whole:
            sent += _add(store, "Recording what is new", _claims(runs, seen, held), held)
        elif store.update_url:
            _claim_in_store(store, runs, held)
        sent += _add(store, "Pushing axioms", (*rest, *added), held)
        store.add("Pushing annotations", [_block(node, pairs) for node, pairs in nodes.items()])
    if runs and not (is_whole or store.update_url):
        logger.warning(
            "The store would not show the graph, so --undo will remove only the annotations of this push; "
            "give --update-endpoint with later pushes, so that they can be undone in full"
        )
    return Pushed(counts, sent + sum(map(len, nodes.values())))


def undo(
    run: str,
    endpoint: str | None,
    graph: str,
    *,
    update_endpoint: str | None = None,
    triples: Iterable[ox.Triple | ox.Quad] = (),
) -> Undone:
    """Remove what a run added to the graph, but no triple that was there before or that another run needs.

    `run` is its IRI, or an end of it that only one run has. A run that is not in the graph is an error,
    unless it is one of those in `triples`. Raises `OntoEnrichError`.
    """
    store = Store(endpoint, update_endpoint, graph)
    if not store.update_url:
        raise UsageError("--undo needs --update-endpoint, as the Graph Store Protocol cannot remove single triples")
    known = [iri[1:-1] for iri in runs_in(ontology_graph(triples))]
    with store.client:
        listed = store.select(runs_query(store.graph))
        iri = _run_meant(run.strip().strip("<>"), listed, known, graph)
        if listed is not None and iri not in listed:
            return Undone(iri, False)
        _check_terms([f"<{iri}>"])
        updates = undoing_updates(store.graph, f"<{iri}>")
        with stage("Undoing the run", len(updates)) as advance:
            for update in updates:
                store.update(update)
                advance(1)
        if iri in (store.select(runs_query(store.graph)) or ()):
            raise OntoEnrichError(
                f"{graph}: the store took the updates but still has the run; check the account's rights"
            )
    return Undone(iri, None if listed is None else True)


def _run_meant(run: str, listed: list[str] | None, known: Collection[str], graph: str) -> str:
    candidates = sorted({*(listed or ()), *known})
    matches = [run] if run in candidates else [iri for iri in candidates if run and iri.endswith(run)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UsageError(f"--undo {run}: fits {', '.join(matches)}; give one in full")
    if listed is None and _IRI.fullmatch(f"<{run}>"):
        return run
    choice = (
        f"give one of {', '.join(candidates)}" if candidates else "check --graph, and give the IRI that push printed"
    )
    raise OntoEnrichError(f"--undo {run}: no such run is known in {graph}; {choice}")


def _try_reifier(store: Store, node: str, pairs: Pairs) -> None:
    """A store without RDF 1.2 should refuse before it has axioms that lack their annotations."""
    try:
        store.add("Trying RDF 1.2", [_block(node, pairs)])
    except HttpError as error:
        raise HttpError(f"{error}; if the store lacks RDF 1.2, push without --rdf12", error.status) from None


def _claims(runs: dict[str, RunTriples], seen: Graph, held: set[Statement]) -> Iterable[Statement]:
    others = held - claimed_in(seen)
    for iri, run in runs.items():
        for triple, role in run.triples.items():
            if not (others and _key(triple) in others):
                yield triple[0], claim_predicate(iri, triple[1], role), triple[2]


def _claim_in_store(store: Store, runs: dict[str, RunTriples], held: set[Statement]) -> None:
    for iri, run in runs.items():
        claims = {(s, claim_predicate(iri, p, role), o): p for (s, p, o), role in run.triples.items()}
        wanted = _missing(claims, held)
        _add(store, "Recording what is new", ((s, bid_predicate(claim), o) for s, claim, o in wanted), set())
        for claim, predicate in {triple[1]: claims[triple] for triple in wanted}.items():
            for update in claiming_updates(store.graph, predicate, claim):
                store.update(update)


def _add(store: Store, title: str, triples: Iterable[Statement], held: set[Statement]) -> int:
    lines = [f"{subject} {predicate} {value} .\n" for subject, predicate, value in _missing(triples, held)]
    store.add(title, lines)
    return len(lines)


def _missing(triples: Iterable[Statement], held: set[Statement]) -> list[Statement]:
    return [triple for triple in triples if triple not in held and _key(triple) not in held] if held else list(triples)


def _key(triple: Statement) -> Statement:
    return triple[0], triple[1], comparable(triple[2])


def _block(subject: str, pairs: Pairs) -> str:
    return f"{subject} {' ; '.join(map(' '.join, pairs))} .\n"


def _check_terms(terms: Collection[str]) -> None:
    """Files are read leniently, but an IRI with a space or a bracket would end a request halfway, or alter it."""
    if bad := min((term for term in terms if not _TERM.fullmatch(term)), default=None):
        raise OntoEnrichError(f"{bad!r} has an invalid IRI or language tag, which no store takes; mend the ontology")
    if relative := min((term for term in terms if term.startswith(f"<{NO_BASE}")), default=None):
        raise OntoEnrichError(f"<{as_written(relative[1:])} is a relative IRI; give the ontology an xml:base or @base")
