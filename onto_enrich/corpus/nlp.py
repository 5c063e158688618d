"""Tokens, sentences, tags and names from a spaCy pipeline, for any language."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from onto_enrich.corpus.analysis import Analysis
from onto_enrich.errors import OntoEnrichError
from onto_enrich.language import tags
from onto_enrich.language.tokens import bounded_sentences

_TAGS = {
    **dict.fromkeys(["NOUN", "X"], tags.NOUN),
    **dict.fromkeys(["VERB", "AUX"], tags.VERB),
    **dict.fromkeys(["ADV", "INTJ", "PART"], tags.ADVERB),
    **dict.fromkeys(["ADP", "SCONJ"], tags.PREPOSITION),
    **dict.fromkeys(["CCONJ", "CONJ"], tags.CONJUNCTION),
    "PROPN": tags.PROPER,
    "ADJ": tags.ADJECTIVE,
    "DET": tags.DETERMINER,
    "NUM": tags.NUMBER,
    "PRON": tags.PRONOUN,
}
_ENGLISH_TAGS = {"VBG": tags.GERUND, "VBN": tags.PARTICIPLE, "MD": tags.MODAL, "TO": tags.PREPOSITION}
_ENGLISH_TAGS |= dict.fromkeys(["POS", "PRP$"], tags.DETERMINER)
_NOT_NAMES = {"DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL", "NORP"}  # the last is demonyms
_PARAGRAPH_END = re.compile(r"(\n[^\S\n]*+\n|\u2029)")
_WORD = re.compile(r"\S+")


def language_of(nlp: str | None) -> str:
    """The corpus's language tag. A pipeline for many languages, `xx`, says nothing of it."""
    return "en" if nlp is None or (language := _pipeline(nlp).lang) in ("xx", "mul") else language


def fingerprint(nlp: str) -> str:
    """Changes whenever the pipeline's results may, as when it is trained again under the same name."""
    return _digest(_pipeline(nlp))


@lru_cache(maxsize=1)
def _digest(pipeline: Any) -> str:
    import spacy

    digest = hashlib.sha256(spacy.__version__.encode())
    for path in sorted(Path(pipeline.path).rglob("*")) if pipeline.path else ():
        if path.is_file():
            digest.update(path.read_bytes())
    return f"{pipeline.lang} {digest.hexdigest()}"


def analyse_with(nlp: str, texts: Iterable[str]) -> list[Analysis]:
    """Each text goes through the model alone, because a model's sums change with what else is in its batch."""
    pipeline = _pipeline(nlp)
    tagged = _gives_tags(pipeline)
    named = any("doc.ents" in pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names)
    analyses = []
    for text in texts:
        starts, ends, opens, letters, marks = np.array(list(_tokens(pipeline, text)), np.int32).reshape(-1, 5).T
        analyses.append(
            Analysis(
                starts,
                ends,
                bounded_sentences(np.flatnonzero(opens).tolist(), len(starts)),
                letters.astype(np.uint8) if tagged else None,
                marks.astype(np.uint8) if named else None,
            )
        )
    return analyses


def _tokens(pipeline: Any, text: str) -> Iterator[tuple[int, int, bool, int, int]]:
    """Each token's start and end, whether it opens a sentence, its tag, and its mark as part of a name."""
    paragraphs, offset = [], 0
    for part in _PARAGRAPH_END.split(text):
        # Models take a line break or a run of spaces for a token, so they are shown single spaces.
        if words := list(_WORD.finditer(part)):
            places = [offset + at for word in words for at in range(word.start(), word.end() + 1)]
            paragraphs.append((" ".join(word[0] for word in words), places))
        offset += len(part)
    for doc, places in pipeline.pipe(paragraphs, as_tuples=True, batch_size=64):
        marks = _name_marks(doc)
        first = 0
        for token in doc:
            if _is_hyphenated(doc, token.i) or _is_hyphenated(doc, token.i + 1):
                continue  # "long-term" is one token, as it is without spaCy
            tag = _TAGS.get(token.pos_, tags.PUNCTUATION) if any(map(str.isalnum, token.text)) else tags.PUNCTUATION
            tag = _ENGLISH_TAGS.get(token.tag_, tag) if doc.lang_ == "en" else tag
            if first < token.i and tag not in (tags.NOUN, tags.PROPER, tags.NUMBER):
                tag = tags.ADJECTIVE
            start, end = places[doc[first].idx], places[token.idx + len(token) - 1] + 1
            yield start, end, first == 0 or bool(doc[first].is_sent_start), tag, marks[first]
            first = token.i + 1


def _is_hyphenated(doc: Any, at: int) -> bool:
    """Whether this token is a hyphen inside a word."""
    return 0 < at < len(doc) - 1 and doc[at].text == "-" and not (doc[at - 1].whitespace_ or doc[at].whitespace_)


def _name_marks(doc: Any) -> list[int]:
    marks = [0] * len(doc)
    for entity in doc.ents:
        first, last = entity.start, entity.end
        first += doc[first].pos_ == "DET" and doc[first].is_lower
        last -= doc[last - 1].text in ("'s", "’s")
        if entity.label_ not in _NOT_NAMES and first < last:
            marks[first:last] = [1] + [2] * (last - first - 1)
    return marks


def _gives_tags(pipeline: Any) -> bool:
    return bool(pipeline("a b").has_annotation("POS"))


def _pipeline(nlp: str) -> Any:
    meta = Path(nlp, "meta.json")
    return _load(nlp, meta.stat().st_mtime_ns if meta.is_file() else 0)


@lru_cache(maxsize=1)
def _load(nlp: str, saved_at: int) -> Any:
    """`saved_at` makes a long-lived process load a folder again once it has been saved again."""
    try:
        import spacy
    except ImportError:
        raise OntoEnrichError("--nlp needs spaCy; in onto-enrich's folder, run: pip install '.[spacy]'") from None
    try:
        pipeline = spacy.load(nlp, exclude=["lemmatizer", "trainable_lemmatizer"])
    except (OSError, ValueError, ImportError, AttributeError) as error:
        cause = " ".join(str(error).split()).partition(". ")[0]
        way_out = f"give a pipeline's folder, or install it with: python -m spacy download {nlp}"
        raise OntoEnrichError(f"--nlp {nlp}: {cause}; {way_out}") from None
    if "senter" in pipeline.disabled and "parser" in pipeline.pipe_names:  # it finds sentences far more cheaply
        pipeline.disable_pipe("parser")
        pipeline.enable_pipe("senter")
    if not pipeline("a b").has_annotation("SENT_START"):
        pipeline.add_pipe("sentencizer")
    if pipeline.lang != "en" and not _gives_tags(pipeline):
        raise OntoEnrichError(f"--nlp {nlp}: the pipeline gives no parts of speech; choose one with a tagger")
    return pipeline
