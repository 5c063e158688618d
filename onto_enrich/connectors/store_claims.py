"""The record, kept in the graph itself, of which run added which triple. It is what makes undo exact.

A run *claims* `s p o` with the triple `s c o`, where the predicate `c` stands for the run, `p` and a role. It may claim
only a triple that the graph lacks or that another run claims, so one that was there before is never claimed. Claims
are sent before their triples, so a push that is cut short never takes its own triples for someone else's.
"""

from collections.abc import Iterator
from functools import lru_cache

from onto_enrich.connectors.store_nodes import (
    AXIOM,
    NODE,
    PROPERTY,
    REIFIES,
    SOURCE,
    TARGET,
    TYPE,
    Graph,
    Statement,
    comparable,
    digest,
)
from onto_enrich.connectors.store_runs import GENERATED_BY, Role
from onto_enrich.ontology.iris import OURS

BOOKS = "urn:onto-enrich:store:"
PUSHED_RUN, BY, FOR, ROLE, BID = (f"<{BOOKS}{name}>" for name in ("Run", "run", "property", "role", "bid"))
_NODE_PARTS = ", ".join((SOURCE, PROPERTY, TARGET, REIFIES, GENERATED_BY))


@lru_cache(maxsize=1 << 12)
def claim_predicate(run: str, predicate: str, role: Role) -> str:
    return f"<{BOOKS}claim:{digest(run, predicate, role)}>"


def bid_predicate(claim: str) -> str:
    """Stands for a claim that the store has yet to check."""
    return f"{claim[:-1]}:bid>"


def legend(run: str, triples: dict[Statement, Role]) -> Iterator[Statement]:
    """What a run's claim predicates stand for."""
    yield run, TYPE, PUSHED_RUN
    for predicate, role in dict.fromkeys((triple[1], role) for triple, role in triples.items()):
        claim = claim_predicate(run, predicate, role)
        yield from ((claim, BY, run), (claim, FOR, predicate), (claim, ROLE, f'"{role}"'))
        yield claim, BID, bid_predicate(claim)


def claimed_in(graph: Graph, role: Role | None = None) -> set[Statement]:
    """The triples that any run claims, with `comparable` objects."""
    legends = {subject: dict(pairs) for subject, pairs in graph.named.items() if subject.startswith(f"<{BOOKS}")}
    meant = {
        claim: facts[FOR]
        for claim, facts in legends.items()
        if FOR in facts and (not role or facts.get(ROLE) == f'"{role}"')
    }
    return {(subject, meant[claim], comparable(value)) for subject, claim, value in graph if claim in meant}


def claiming_updates(graph: str, predicate: str, claim: str) -> list[str]:
    """Let the store turn bids into claims, where the triple is claimed by another run or is missing.

    Bids are stored and joined, because Virtuoso gives wrong answers to `VALUES` with `EXISTS`.
    """
    bid, granted = f"?s {bid_predicate(claim)} ?o .", f"?s {claim} ?o"
    return [
        _update(graph, bid, f"{bid} ?s ?other ?o . ?other {FOR} {predicate}", granted),
        _update(graph, bid, f"{bid} ?s {predicate} ?o"),
        _update(graph, bid, bid, granted),
    ]


def runs_query(graph: str) -> str:
    return f"SELECT ?x WHERE {{ GRAPH {graph} {{ ?x a {PUSHED_RUN} }} }}"


def undoing_updates(graph: str, run: str) -> list[str]:
    """The steps of an undo. Each can be repeated, and the run stays listed until the last."""
    released = f"?claim {FOR} ?p . FILTER NOT EXISTS {{ ?claim {BY} ?owner }}"
    steps = [
        # The annotations. A note that someone else put on an axiom node is not ours to remove.
        (
            "?node ?p ?o",
            f"""?node {GENERATED_BY} {run} . ?node ?p ?o . FILTER (STRSTARTS(STR(?node), "{NODE}"))
            FILTER (STRSTARTS(STR(?p), "{OURS}") || ?o = {AXIOM} || ?p IN ({_NODE_PARTS}))""",
        ),
        ("?s ?bid ?o", f"?claim {BY} {run} ; {BID} ?bid . ?s ?bid ?o"),
        # Release the run's claims. The next steps also look again at those that earlier undos had to leave.
        (f"?claim {BY} {run}", f"?claim {BY} {run}"),
        # A triple that another run claims stays, under that claim alone.
        ("?s ?claim ?o", f"{released} ?s ?claim ?o . ?s ?other ?o . ?other {FOR} ?p ; {BY} ?run"),
        (
            "?s ?p ?o . ?s ?claim ?o",
            f'{released} ?claim {ROLE} ?role . FILTER (?role != "{Role.DESCRIPTION}") ?s ?claim ?o',
        ),
        # An entity stays declared and labelled while another run speaks of it.
        (
            "?s ?p ?o . ?s ?claim ?o",
            f"""{released} ?s ?claim ?o .
            FILTER NOT EXISTS {{ ?s ?other ?value . ?other {BY} ?run }}
            FILTER NOT EXISTS {{ ?user ?another ?s . ?another {BY} ?run }}""",
        ),
        ("?claim ?fact ?value", f"{released} ?claim ?fact ?value . FILTER NOT EXISTS {{ ?s ?claim ?o }}"),
        (f"{run} a ?type", f"{run} a ?type . FILTER (?type = {PUSHED_RUN})"),
    ]
    return [_update(graph, gone, where) for gone, where in steps]


def _update(graph: str, gone: str, where: str, new: str = "") -> str:
    insert = new and f"INSERT {{ GRAPH {graph} {{ {new} }} }}"
    return f"DELETE {{ GRAPH {graph} {{ {gone} }} }} {insert} WHERE {{ GRAPH {graph} {{ {where} }} }}"
