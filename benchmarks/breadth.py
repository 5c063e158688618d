"""Each command, syntax, format and destination, timed once: `python -m benchmarks.breadth BENCH [GROUP...]`.

It needs the `test` extra, for the Oxigraph server.
"""

import csv
import html
import io
import re
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import owlready2
import rdflib
import requests

import onto_enrich
from benchmarks.cases import DBPEDIA
from benchmarks.speed import timed, varied
from benchmarks.tables import markdown
from onto_enrich.corpus.read import read_corpus
from tests.connectors.real_servers import oxigraph
from tests.corpus.read import making

type Row = dict[str, object]

_COMMAND = (sys.executable, "-m", "onto_enrich")
_EXAMPLE = Path(__file__).parents[1] / "ontologies" / "example"
_SYNTAXES = {
    "RDF/XML": "pizza/pizza.owl",
    "Turtle": DBPEDIA,
    "JSON-LD": "schemaorg/schemaorg-current-https.jsonld",
    "functional": "symp/symp-edit.owl",
    "OWL/XML": "vast/ontology.owx",
    "Manchester": "oeo/oeo.omn",
    "OBO": "po/plant-ontology.obo",
}
_LINES_ON_A_PAGE = 50


class Case(NamedTuple):
    name: str
    ontology: Path
    corpus: Path

    @property
    def texts(self) -> list[str]:
        return [document.text for document in read_corpus(self.corpus)]


def commands(bench: Path, folder: Path) -> Iterator[Row]:
    _, dbpedia, reuters = _large(bench)
    grown, listed = folder / "out.ttl", folder / "proposals.jsonl"
    inputs = (dbpedia, reuters, "-o", grown)
    yield _command("`terms`, Reuters", "terms", reuters)
    yield _command("`enrich`, DBpedia with Reuters", "enrich", *inputs)
    yield _command("`populate`, the same, with `--proposals`", "populate", *inputs, "--proposals", listed)
    yield _command("`relate`, its output with Reuters", "relate", grown, reuters, "-o", folder / "related.ttl")
    yield _command("`apply`, its proposals", "apply", dbpedia, listed, "-o", grown)
    yield _command("`evaluate`, DBpedia with Reuters", "evaluate", dbpedia, reuters)


def syntaxes(bench: Path, folder: Path) -> Iterator[Row]:
    for syntax, name in _SYNTAXES.items():
        ontology, corpus = bench.parent / "ontologies" / name, bench / "terms-wind" / "corpus.jsonl"
        work = f"`grow`, {ontology.name} ({syntax}) with terms-wind"
        yield _command(work, "grow", ontology, corpus, "-o", folder / ontology.name)


def shapes(bench: Path, folder: Path) -> Iterator[Row]:
    case = _large(bench)
    texts = case.texts
    large = "\n\n".join(varied(texts, 6))[:50_000_000]
    (folder / "large.txt").write_text(large, "utf-8")
    (folder / "line.txt").write_text(re.sub(r"[.!?\s]+", " ", " ".join(texts)), "utf-8")
    (folder / "tiny").mkdir()
    for number, sentence in enumerate(re.split(r"(?<=\.)\s+(?=[A-Z])", large)[:100_000]):
        (folder / "tiny" / f"{number}.txt").write_text(sentence, "utf-8")
    for shape, name in {
        "one text file of 50 MB": "large.txt",
        "100,000 files of one sentence": "tiny",
        "Reuters as one line with no full stop": "line.txt",
    }.items():
        yield _command(f"`grow`, DBpedia with {shape}", "grow", case.ontology, folder / name, "-o", folder / "out.ttl")


def formats(bench: Path, folder: Path) -> Iterator[Row]:
    for case in _both(bench):
        for suffix, make in _FORMATS.items():
            (file := folder / f"corpus.{suffix}").write_bytes(make(case.texts))
            work = f"`grow`, {case.name} as one `.{suffix}` file"
            yield _command(work, "grow", case.ontology, file, "-o", folder / "out.ttl")


def destinations(bench: Path, folder: Path) -> Iterator[Row]:
    for number, case in enumerate(_both(bench)):
        result = onto_enrich.grow(case.ontology, case.corpus)
        (grown,) = result.save(folder / "out.ttl")
        result.save_proposals(listed := folder / f"{number}.jsonl", pending=True)
        graph = rdflib.Graph().parse(case.ontology)
        content = io.BytesIO(graph.serialize(format="xml", encoding="utf-8"))
        onto = owlready2.World().get_ontology(result.ontology.iri).load(fileobj=content)
        for library, target in {"rdflib": graph, "owlready2": onto}.items():
            yield _call(f"`Result.apply` into {library}, {case.name}", result.apply, target)[0]
        with oxigraph(folder) as store:
            where = ("--endpoint", store.data, "--graph", f"https://example.org/{number}")
            yield _command(f"`push` to Oxigraph, {case.name}", "push", grown, *where)
            yield _command("the same again, with nothing to send", "push", grown, *where)
        yield from _review(case, listed)


def _review(case: Case, proposals: Path) -> Iterator[Row]:
    command = [*_COMMAND, "review", case.ontology, proposals, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            row, link = _call(f"`review`, {case.name}: start", next, server.stdout)
            yield row
            address, _, token = link.strip().partition("?token=")

            def ask(call: str, **values: object) -> Any:
                reply = requests.post(f"{address}api/{call}", json=values, headers={"X-Review-Token": token})
                reply.raise_for_status()
                return reply.json()

            row, listing = _call("the first list", ask, "review")
            yield row
            decision = {"edition": listing["edition"], "places": listing["order"][:1], "change": {"status": "rejected"}}
            yield _call("one decision", ask, "change", **decision)[0]
        finally:
            server.terminate()


def _large(bench: Path) -> Case:
    return Case("DBpedia with Reuters", bench.parent / "ontologies" / DBPEDIA, bench / "reuters" / "corpus.jsonl")


def _both(bench: Path) -> tuple[Case, Case]:
    return Case("the example", _EXAMPLE / "commodities.ttl", _EXAMPLE / "documents"), _large(bench)


def _command(work: str, *arguments: str | Path) -> Row:
    with tempfile.TemporaryDirectory() as cache:
        seconds, memory = timed([*_COMMAND, *arguments], Path(cache))
    return {"work": work, "seconds": seconds, "MB": memory}


def _call(work: str, function: Callable[..., Any], *arguments: object, **options: object) -> tuple[Row, Any]:
    """The row for a call in this process, and what it returned."""
    start = time.perf_counter()
    value = function(*arguments, **options)
    return {"work": work, "seconds": time.perf_counter() - start, "MB": None}, value


def _paragraphs(texts: Sequence[str]) -> list[str]:
    return [" ".join(part.split()) for text in texts for part in re.split(r"\n(?:\n| {4})", text) if part.strip()]


def _pdf(texts: Sequence[str]) -> bytes:
    lines = [line for part in _paragraphs(texts) for line in (*textwrap.wrap(part, 80), "")]
    lines = [re.sub(r"[\\()]", r"\\\g<0>", line.encode("ascii", "ignore").decode()) for line in lines]
    starts = range(0, len(lines), _LINES_ON_A_PAGE)
    return making.pdf(*(making.lines(*lines[start : start + _LINES_ON_A_PAGE]) for start in starts))


def _docx(texts: Sequence[str]) -> bytes:
    """Word parts a paragraph into runs wherever it was edited, so each clause here is one."""
    parts = (html.escape("".join(filter(str.isprintable, part))) for part in _paragraphs(texts))
    body = "".join(f"<w:p>{''.join(map(making.run, re.split('(?<=,)', part)))}</w:p>" for part in parts)
    return making.word_file(document=body)


def _csv(texts: Sequence[str]) -> bytes:
    csv.writer(table := io.StringIO()).writerows([("id", "text"), *enumerate(texts)])
    return table.getvalue().encode()


_FORMATS: dict[str, Callable[[Sequence[str]], bytes]] = {
    "md": lambda texts: "\n\n".join(re.sub(r"\n +", "\n", text) for text in texts).encode(),
    "html": lambda texts: "".join(f"<p>{html.escape(text)}</p>" for text in texts).encode(),
    "pdf": _pdf,
    "docx": _docx,
    "csv": _csv,
}
_GROUPS = {group.__name__: group for group in (commands, syntaxes, shapes, formats, destinations)}

if __name__ == "__main__":
    for name in sys.argv[2:] or _GROUPS:
        with tempfile.TemporaryDirectory() as scratch:
            rows = list(_GROUPS[name](Path(sys.argv[1]).resolve(), Path(scratch)))
        print(f"## {name}\n\n{markdown(rows)}\n", flush=True)
