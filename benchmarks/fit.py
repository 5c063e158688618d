"""Fit the ranker's shipped weights on all cases and labels: `python -m benchmarks.fit BENCH`."""

import sys
from pathlib import Path

from benchmarks.natural import Fitting
from benchmarks.ranker_fitting import RankerFitting

if __name__ == "__main__":
    Fitting(RankerFitting(Path(sys.argv[1]).resolve())).without().save()
