"""The `push` command."""

from typing import Annotated

import typer

from onto_enrich.errors import UsageError


def push(
    ontology: Annotated[
        str | None,
        typer.Argument(
            metavar="ONTOLOGY", help="An enriched ontology: a file in any syntax, or a URL. Optional with --undo."
        ),
    ] = None,
    *,
    endpoint: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="The store's Graph Store Protocol endpoint, like http://localhost:7878/store."
        ),
    ] = None,
    graph: Annotated[str, typer.Option(metavar="IRI", help="The named graph to add to.")],
    update_endpoint: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The store's SPARQL Update endpoint: for --undo, or instead of --endpoint."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Send the rest of the ontology too.")] = False,
    rdf12: Annotated[bool, typer.Option("--rdf12", help="Write the annotations as RDF 1.2 reifiers.")] = False,
    undo: Annotated[
        str | None, typer.Option(metavar="RUN", help="Remove what this run added: its IRI, or the end of it.")
    ] = None,
) -> None:
    """Send an ontology's additions, with their confidence and provenance, to a triple store.

    To sign in, use .netrc, or set ONTO_ENRICH_TOKEN, or ONTO_ENRICH_USER and ONTO_ENRICH_PASSWORD.
    """
    if undo is not None and (everything or rdf12):
        raise UsageError("--undo sends nothing, so it takes neither --all nor --rdf12")
    if undo is None and ontology is None:
        raise UsageError("Name the ONTOLOGY to push, or give --undo RUN")

    from onto_enrich.connectors import store
    from onto_enrich.connectors.store_graph import triples_at

    triples = triples_at(ontology, tuple(filter(None, (endpoint, update_endpoint)))) if ontology else ()
    if undo is not None:
        undone = store.undo(undo, endpoint, graph, update_endpoint=update_endpoint, triples=triples)
        outcomes = {
            True: f"Removed run {undone.run} from {graph}",
            False: f"Run {undone.run} is not in {graph}: nothing to remove",
            None: f"Asked for run {undone.run} to be removed from {graph}; the store would not say if it was there",
        }
        typer.echo(outcomes[undone.found])
        return

    pushed = store.push(triples, endpoint, graph, update_endpoint=update_endpoint, everything=everything, rdf12=rdf12)
    if not (pushed.runs or everything):
        typer.echo("The ontology has no axiom from onto-enrich: push the enriched file, or send this one with --all")
        return
    typer.echo(f"Sent {pushed.sent:,} triples to {graph}" if pushed.sent else f"{graph} is up to date")
    for run, axioms in pushed.runs.items():
        typer.echo(f"Run {run}: {axioms:,} annotated axiom{'s' * (axioms != 1)}")
