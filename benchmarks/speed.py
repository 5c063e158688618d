"""Whole commands timed beside the peers: `python -m benchmarks.speed BENCH [PYTHON_WITH_THE_PEERS]`.

The peers are `pip install yake jate`, with spaCy's `en_core_web_sm`. Run it on a quiet Linux machine.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.cases import DBPEDIA
from benchmarks.tables import markdown

_EXAMPLE = Path(__file__).parents[1] / "ontologies" / "example"
_TEXTS = "import json, sys; texts = [json.loads(line)['text'] for line in open(sys.argv[1])]; "
_YAKE = _TEXTS + "import yake; yake.KeywordExtractor(top=1000).extract_keywords('\\n\\n'.join(texts))"
_JATE = "import jate, sys; jate.extract_corpus(sys.argv[1], algorithm='cvalue')"
# A child's peak memory starts at its parent's size, so a small process starts each command.
_STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_PARTS = (100, 1000, 5000)
_REPEATS = 3
_RARE = 20


def timed(command: list[str | Path], cache: Path) -> tuple[float, int]:
    """The seconds and the peak megabytes of a command."""
    environment = os.environ | {"ONTO_ENRICH_CACHE": str(cache)}
    printed = subprocess.check_output([sys.executable, "-c", _STOPWATCH, *command], env=environment)
    seconds, kilobytes = printed.split()
    return float(seconds), int(kilobytes) // 1024


def varied(texts: list[str], copies: int) -> Iterator[str]:
    """Copies in which no sentence repeats an earlier copy's, and a third of the rare words are spelt anew."""
    uses = Counter(word for text in texts for word in re.findall(r"[A-Za-z]{5,}", text))
    yield from texts
    for copy in range(1, copies):
        letter = "bdfgkmpvz"[(copy - 1) % 9]
        rare = (word for word, count in uses.items() if count < _RARE)
        respelt = {word: word[:3] + letter + word[3:] for word in rare if zlib.crc32(f"{copy}{word}".encode()) % 3 == 0}
        for text in texts:
            text = re.sub(r"[A-Za-z]{5,}", lambda word, table=respelt: table.get(word[0], word[0]), text)
            yield re.sub(r"(?<=\w\w)\.(?=\s)", f" ({copy}).", text)


def measure(bench: Path, peers: str, folder: Path) -> Iterator[dict]:
    def corpus(name: str, texts: Iterable[str]) -> Path:
        (folder / name).write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return folder / name

    def ours(*arguments: str | Path, repeats: int = _REPEATS, before: Iterable[str | Path] = ()) -> tuple[float, int]:
        """The median of some runs, each with a cache that is empty, or that holds what a run `before` left."""
        runs = []
        for _ in range(repeats):
            with tempfile.TemporaryDirectory() as cache:
                if before:
                    timed([sys.executable, "-m", "onto_enrich", *before], Path(cache))
                runs.append(timed([sys.executable, "-m", "onto_enrich", *arguments], Path(cache)))
        return median(seconds for seconds, _ in runs), max(memory for _, memory in runs)

    def row(work: str, run: tuple[float, int], ratio: str = "") -> dict:
        return {"work": work, "seconds": run[0], "MB": run[1], "ratio": ratio}

    reuters, out = bench / "reuters" / "corpus.jsonl", ("-o", folder / "out.ttl")
    texts = [json.loads(line)["text"] for line in reuters.read_text("utf-8").splitlines()]
    grow = ("grow", *out, bench.parent / "ontologies" / DBPEDIA)
    yake, cold = timed([peers, "-c", _YAKE, reuters], folder), ours(*grow, reuters)
    yield row("YAKE's keywords, Reuters", yake)
    yield row("`grow`, DBpedia with Reuters", cold, f"{yake[0] / cold[0]:.1f} times as fast as YAKE")
    warm = ours(*grow, reuters, repeats=1, before=(*grow, corpus("most.jsonl", texts[: len(texts) * 100 // 101])))
    yield row("the same, with all but 1% of the stories cached", warm, f"{warm[0] / cold[0]:.2f} of the cold time")
    large = ours(*grow, corpus("large.jsonl", varied(texts, 10)), repeats=1)
    yield row("the same, ten times the corpus", large, f"{large[0] / cold[0]:.1f} times the time")
    for stories in _PARTS:
        part = corpus("part.jsonl", texts[:stories])
        yake, run = timed([peers, "-c", _YAKE, part], folder), ours(*grow, part)
        yield row(f"the same, the first {stories:,} stories", run, f"{yake[0] / run[0]:.1f} times YAKE's speed")
    (first := folder / "first").mkdir()
    for number, text in enumerate(texts[:1000]):
        (first / f"{number}.txt").write_text(text, "utf-8")
    jate, terms = timed([peers, "-c", _JATE, first], folder), ours("terms", first)
    yield row("JATE's C-value, the first 1,000 stories", jate)
    yield row("`terms`, the same stories", terms, f"{jate[0] / terms[0]:.0f} times as fast as JATE")
    case = bench / "populate-wordnet"
    given = ("--names", case / "names.txt", "--reference", "none")
    yield row(
        "`populate`, 74,000 classes", ours("populate", case / "ontology.ttl", case / "corpus.jsonl", *given, *out)
    )
    yield row("`grow`, the example", ours("grow", _EXAMPLE / "commodities.ttl", _EXAMPLE / "documents", *out))
    yield row("`--help`", ours("--help"))
    yield row("`import onto_enrich`", timed([sys.executable, "-c", "import onto_enrich"], folder))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(markdown(list(measure(Path(sys.argv[1]).resolve(), [*sys.argv, sys.executable][2], Path(scratch)))))
