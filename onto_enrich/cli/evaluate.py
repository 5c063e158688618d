"""The `evaluate` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from onto_enrich.cli.display import plural, show_table
from onto_enrich.cli.notices import say
from onto_enrich.cli.options import READING, CorpusArgument, OntologyArgument, places, with_options
from onto_enrich.cli.outputs import check_outputs, check_plot

if TYPE_CHECKING:
    from onto_enrich.evaluation import Evaluation


@with_options("min_confidence", "rank", "contexts", "reference", "under", "not_under", "decisions", "model", *READING)
def evaluate(
    ontology: OntologyArgument,
    corpus: CorpusArgument,
    plot: Annotated[Path | None, Option(metavar="FILE.svg", help="Draw the reliability curves.")] = None,
    **options: Any,
) -> None:
    """Hide part of the ontology, try to recover it, and report how well that went."""
    from onto_enrich import evaluation
    from onto_enrich.atomic import write_atomically
    from onto_enrich.plot import line_chart

    sources, options = places(corpus, options)
    check_plot(plot)
    check_outputs({"--plot": plot}, [ontology, *sources])
    results = evaluation.evaluate(ontology, sources, **options)
    for result in results:
        _show(result, evaluation.FEWEST)
    curves = {plural(r.kind): [point[:2] for point in r.scores[0].reliability] for r in results if r.scores}
    if curves:
        print("These figures are for placing phrases that belong in the ontology. Detected phrases may also be junk.")
    if plot and curves:
        curves["perfect"] = [(0, 0), (1, 1)]
        write_atomically(
            plot, line_chart(curves, title="Reliability", x_label="Confidence", y_label="Share that holds")
        )
        say(f"Wrote {plot}")
    elif plot:
        say(f"Note: {plot} was not written, since nothing was measured")


def _show(result: Evaluation, fewest: int) -> None:
    kinds = plural(result.kind)
    if not result.scores:
        print(
            f"Too few {kinds} to measure: {result.hidden} could be hidden, and it takes {fewest} with distinct names.\n"
        )
        return
    forced = result.scores[0]
    print(f"Hid {result.hidden} {kinds}, of which the documents mention {result.mentioned}.")
    print(f"Accuracy {result.accuracy:.2f}; confidence is off by {forced.calibration_error:.2f} on average.")
    rows = [
        [
            f"{threshold:.2f}",
            str(len(score.outcomes)),
            f"{score.precision:.2f}" if score.outcomes else "",
            f"{score.coverage:.2f}",
            f"{score.exact:.2f}",
        ]
        for threshold, score in result.scores.items()
    ]
    show_table(["Threshold", "Written", "Precision", "Coverage", "Exact"], rows)
