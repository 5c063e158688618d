"""Print the accuracy tables of docs/accuracy.md: `python -m benchmarks BENCH [TABLE...]`."""

import logging
import sys
from collections.abc import Iterable
from pathlib import Path

from benchmarks import judging, ranking, relations, terms
from benchmarks.natural import Fitting
from benchmarks.ranker_fitting import RankerFitting
from benchmarks.tables import markdown


def main(bench: Path, wanted: Iterable[str]) -> None:
    logging.disable(logging.WARNING)
    fitting = Fitting(RankerFitting(bench))
    tables = {
        "terms": lambda: terms.measure(bench),
        "given": lambda: ranking.given_phrases(fitting),
        "detected": lambda: ranking.detected_names(fitting),
        "lsa": lambda: ranking.paper_parameters(fitting),
        "learning": lambda: ranking.learning(fitting),
        "natural": lambda: judging.measure(fitting),
        "relations": lambda: relations.measure(bench),
    }
    for name in wanted or tables:
        print(f"## {name}\n\n{markdown(list(tables[name]()))}\n", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
