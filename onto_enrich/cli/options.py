"""The arguments and options that commands share. Their defaults are those of `Options`."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from onto_enrich.options import Options

type Command = Callable[..., None]

OntologyArgument = Annotated[str, Argument(metavar="ONTOLOGY", help="The ontology: a file in any syntax, or a URL.")]
CorpusArgument = Annotated[
    list[str], Argument(metavar="CORPUS", help="The documents: files, folders, URLs, or - for standard input.")
]
Output = Annotated[
    Path | None,
    Option("-o", "--output", metavar="FILE", help="Where to write the ontology.  [default: <name>.enriched.<ext>]"),
]
Module = Annotated[bool, Option("--module", help="Write only the additions, as an ontology that imports the source.")]


def _value(kind: Any, metavar: str, text: str) -> Any:
    return Annotated[kind, Option(metavar=metavar, help=text)]


def _switch(flag: str, text: str) -> Any:
    return Annotated[bool, Option(flag, help=text)]


OPTIONS = {
    "min_confidence": _value(float, "P", "Write what is at least this likely, from 0 to 1."),
    "terms": _value(Path | None, "FILE", "Place these phrases, one a line, as classes; detect no others."),
    "names": _value(Path | None, "FILE", "Type these names, one a line, as individuals; detect no others."),
    "method": _value(
        str | None,
        "M",
        "One of the papers' methods, in place of the default: chi2, mi, markov-blanket or ig to rank terms;"
        " for populate and grow, lsa to type names.",
    ),
    "category": _value(str | None, "C", "Seek terms in this category or sub-folder, against the other documents."),
    "background": _value(str | None, "PATH", "Contrast the corpus with these documents."),
    "rank": _value(int, "K", "The number of dimensions that LSA keeps."),
    "contexts": _value(int, "N", "The most contexts of a name that LSA reads."),
    "search": _value(
        str | None, "SOURCE", "Search for names that the corpus says little of: wikipedia, or a SearXNG or api.php URL."
    ),
    "reference": _value(str, "wordnet|none|FILE", "The reference ontology whose is-a links are consulted."),
    "under": _value(list[str], "CLASS", "Add only under this class: an IRI, CURIE or label. Can be repeated."),
    "not_under": _value(list[str], "CLASS", "Add nothing under this class. Can be repeated."),
    "id_range": _value(str | None, "NAME", "Mint numeric IDs in this range of the ontology's id-ranges file."),
    "reasoner": _switch("--reasoner", "Hold back what HermiT finds contradictory. Needs Java."),
    "decisions": _value(Path | None, "FILE", "Reviewed proposals, or a folder of them, to respect and learn from."),
    "quotes": _switch("--quotes/--no-quotes", "Quote the evidence in the ontology, or keep it out."),
    "text_column": _value(str | None, "NAME", "The column of a table that holds the text."),
    "model": _value(str, "NAME|FOLDER", "An ONNX sentence model, from Hugging Face or on disk."),
    "nlp": _value(str | None, "MODEL", "A spaCy pipeline for tags and names, in any language."),
    "cache": _switch("--cache/--no-cache", "Use the cache, or leave no trace of the documents."),
    "jobs": _value(int | None, "N", "The number of cores to use.  [default: all that help]"),
    "scheduler": _value(str | None, "ADDRESS", "Analyse the text on this Dask cluster."),
}
READING = ("text_column", "nlp", "cache", "jobs", "scheduler")
"""The options that say how a corpus is read."""


def with_options(*names: str) -> Callable[[Command], Command]:
    """Give a command that takes `**options` the named fields of `Options`."""

    def decorate(command: Command) -> Command:
        own = [p for p in inspect.signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
        shared = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=getattr(Options, name), annotation=kind)
            for name, kind in OPTIONS.items()
            if name in names
        ]
        command.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        return command

    return decorate


def places(corpus: list[str], options: dict[str, Any]) -> tuple[list[Path | str], dict[str, Any]]:
    """The corpus and the options as the Python functions take them, so that no argument is taken for a text."""
    from onto_enrich.corpus.read import as_place

    if options.get("background") is not None:
        options = options | {"background": [as_place(options["background"])]}
    return [as_place(name) for name in corpus], options
