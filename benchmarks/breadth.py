"""Each command, ontology syntax and awkward shape of corpus, timed once: `python -m benchmarks.breadth BENCH`."""

import html
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.cases import DBPEDIA
from benchmarks.speed import timed, varied
from benchmarks.tables import markdown

_SYNTAXES = {
    "RDF/XML": "pizza/pizza.owl",
    "Turtle": DBPEDIA,
    "JSON-LD": "schemaorg/schemaorg-current-https.jsonld",
    "functional": "symp/symp-edit.owl",
    "OWL/XML": "vast/ontology.owx",
    "Manchester": "oeo/oeo.omn",
    "OBO": "po/plant-ontology.obo",
}


def measure(bench: Path, folder: Path) -> Iterator[dict]:
    def row(work: str, *arguments: str | Path) -> dict:
        with tempfile.TemporaryDirectory() as cache:
            seconds, memory = timed([sys.executable, "-m", "onto_enrich", *arguments], Path(cache))
        return {"work": work, "seconds": seconds, "MB": memory}

    def written(name: str, text: str) -> Path:
        (folder / name).write_text(text, "utf-8")
        return folder / name

    ontologies, reuters = bench.parent / "ontologies", bench / "reuters" / "corpus.jsonl"
    dbpedia, out, listed = ontologies / DBPEDIA, ("-o", folder / "out.ttl"), folder / "proposals.jsonl"
    yield row("`terms`, Reuters", "terms", reuters)
    yield row("`enrich`, DBpedia with Reuters", "enrich", dbpedia, reuters, *out)
    yield row("`populate`, the same, with `--proposals`", "populate", dbpedia, reuters, *out, "--proposals", listed)
    yield row("`relate`, its output with Reuters", "relate", folder / "out.ttl", reuters, "-o", folder / "related.ttl")
    yield row("`apply`, its proposals", "apply", dbpedia, listed, *out)
    yield row("`evaluate`, DBpedia with Reuters", "evaluate", dbpedia, reuters)
    for syntax, name in _SYNTAXES.items():
        corpus, output = bench / "terms-wind" / "corpus.jsonl", folder / Path(name).name
        yield row(
            f"`grow`, {Path(name).name} ({syntax}) with terms-wind", "grow", ontologies / name, corpus, "-o", output
        )

    texts = [json.loads(line)["text"] for line in reuters.read_text("utf-8").splitlines()]
    large = "\n\n".join(varied(texts, 6))[:50_000_000]
    (folder / "tiny").mkdir()
    for number, sentence in enumerate(re.split(r"(?<=\.)\s+(?=[A-Z])", large)[:100_000]):
        written(f"tiny/{number}.txt", sentence)
    shapes = {
        "one text file of 50 MB": written("large.txt", large),
        "100,000 files of one sentence": folder / "tiny",
        "Reuters as one line with no full stop": written("line.txt", re.sub(r"[.!?\s]+", " ", " ".join(texts))),
        "Reuters as one Markdown file": written("news.md", "\n\n".join(re.sub(r"\n +", "\n", text) for text in texts)),
        "Reuters as one HTML file": written("news.html", "".join(f"<p>{html.escape(text)}</p>" for text in texts)),
    }
    for shape, path in shapes.items():
        yield row(f"`grow`, DBpedia with {shape}", "grow", dbpedia, path, *out)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(markdown(list(measure(Path(sys.argv[1]).resolve(), Path(scratch)))))
