"""The `apply` command."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from onto_enrich.cli.display import show_result
from onto_enrich.cli.options import Module, OntologyArgument, Output, with_options
from onto_enrich.cli.outputs import check_outputs

ProposalsArgument = Annotated[Path, Argument(metavar="PROPOSALS", help="A file that --proposals wrote.")]


@with_options("id_range", "reasoner")
def apply(
    ontology: OntologyArgument,
    proposals: ProposalsArgument,
    output: Output = None,
    module: Module = False,
    **options: Any,
) -> None:
    """Write exactly the accepted proposals of a file. Needs no corpus or model."""
    from onto_enrich.applying import apply_proposals

    check_outputs({"-o": output}, [proposals])
    result = apply_proposals(ontology, proposals, **options)
    show_result(replace(result, proposals=list(result)), result.save(output, module))
