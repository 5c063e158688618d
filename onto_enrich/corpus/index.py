"""A whole corpus as flat arrays of tokens."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise

import numpy as np

from onto_enrich.corpus.analysis import Analysis
from onto_enrich.corpus.casing import headings, tag_corpus
from onto_enrich.corpus.document import Document
from onto_enrich.language.spelling import key_words
from onto_enrich.language.tags import BREAK
from onto_enrich.proposals.records import Evidence

_SHORTEST_REPEAT = 7
_QUOTE_REACH = 45


@dataclass(frozen=True, eq=False)
class CorpusIndex:
    """Each sentence ends with a break token (form 0, the empty string), so no pattern runs across two.

    A span of tokens is `first, last`, with `last` excluded. A sentence that is repeated stands here once.
    """

    documents: Sequence[Document]
    forms: list[str]
    """Each distinct token, as it is written."""
    tokens: np.ndarray
    """The form of each token."""
    tags: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    sentence: np.ndarray
    """The sentence of each token."""
    sentence_bounds: np.ndarray
    """The first token of each sentence, then the number of tokens."""
    document: np.ndarray
    """The document of each sentence."""
    heading: np.ndarray
    """Whether each sentence is set in capitals or title case."""
    names: np.ndarray | None
    """The marks of `Analysis.names`, where a model gave them."""

    @cached_property
    def lowered(self) -> list[str]:
        """Each form in lower case."""
        return [form.lower() for form in self.forms]

    @cached_property
    def word_numbers(self) -> np.ndarray:
        """For each form, the first that is equal to it in lower case."""
        firsts: dict[str, int] = {}
        return np.fromiter(map(firsts.setdefault, self.lowered, count()), np.int32)

    @cached_property
    def form_keys(self) -> list[str]:
        """The `phrase_key` of each form; empty for punctuation."""
        return ["" if form[:1] == "&" != form else " ".join(key_words(form)) for form in self.forms]

    def where(self, test: Callable[[str], object]) -> np.ndarray:
        """Which tokens, in lower case, pass a test."""
        return np.fromiter(map(test, self.lowered), bool).take(self.tokens)

    def word(self, token: int) -> str:
        """A token in lower case."""
        return self.lowered[self.tokens[token]]

    def key(self, first: int, last: int) -> str:
        """The `phrase_key` of a span."""
        return " ".join(filter(None, map(self.form_keys.__getitem__, self.tokens[first:last].tolist())))

    def document_of(self, token: int) -> Document:
        """The document that a token is in."""
        number = self.document[self.sentence[token]]
        return self.documents[number]

    def text(self, first: int, last: int) -> str:
        """A span as it is written, on one line."""
        text = self.document_of(first).text
        return " ".join(text[self.starts[first] : self.ends[last - 1]].split())

    def sentence_span(self, token: int) -> tuple[int, int]:
        """The sentence of a token, without its break."""
        sentence = self.sentence[token]
        return int(self.sentence_bounds[sentence]), int(self.sentence_bounds[sentence + 1]) - 1

    def evidence(self, first: int, last: int) -> Evidence:
        """The sentence around a span, cut short if it is very long."""
        opening, closing = self.sentence_span(first)
        document = self.document_of(first)
        start = int(self.starts[max(opening, first - _QUOTE_REACH)])
        end = int(self.ends[min(closing, last + _QUOTE_REACH) - 1])
        return Evidence(document.id, start, end, (document.original or document.text)[start:end])


def index_corpus(documents: Sequence[Document], analyses: Sequence[Analysis]) -> CorpusIndex:
    """Merge the analyses of documents that are not all empty."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    numbers[""]
    found: list[np.ndarray] = []
    for document, analysis in zip(documents, analyses, strict=True):
        # Lists of a long document's offsets would take many times the memory of its text.
        spans = map(slice, analysis.starts.astype(int).data, analysis.ends.astype(int).data, strict=True)
        words = map(document.text.__getitem__, spans)
        found.append(np.fromiter(map(numbers.__getitem__, words), np.int32, len(analysis.starts)))
    forms, merged = list(numbers), np.concatenate(found)
    owner = np.repeat(np.arange(len(found), dtype=np.int32), [len(analysis.sentences) for analysis in analyses])
    offsets = np.cumsum([0, *map(len, found)])
    bounds = np.append(np.concatenate([analysis.sentences for analysis in analyses]) + offsets[owner], len(merged))

    fresh = _first_sightings(merged, bounds)
    kept, lengths = np.repeat(fresh, np.diff(bounds)), np.diff(bounds)[fresh]

    def laid_out(parts: Sequence[np.ndarray | None], at_break: int) -> np.ndarray:
        return np.insert(np.concatenate([part for part in parts if part is not None])[kept], lengths.cumsum(), at_break)

    tokens = laid_out([merged], 0)
    sentence = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths + 1)
    heading = headings(forms, tokens, sentence)
    tagged, named = analyses[0].tags is not None, analyses[0].names is not None
    return CorpusIndex(
        documents=documents,
        forms=forms,
        tokens=tokens,
        tags=laid_out([a.tags for a in analyses], BREAK) if tagged else tag_corpus(forms, tokens, heading[sentence]),
        starts=laid_out([analysis.starts for analysis in analyses], 0),
        ends=laid_out([analysis.ends for analysis in analyses], 0),
        sentence=sentence,
        sentence_bounds=np.concatenate([[0], (lengths + 1).cumsum()]),
        document=owner[fresh],
        heading=heading,
        names=laid_out([analysis.names for analysis in analyses], 0) if named else None,
    )


def _first_sightings(tokens: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Which sentences are not boilerplate that an earlier one has already given."""
    seen: dict[bytes, int] = {}
    return np.array(
        [
            last - first < _SHORTEST_REPEAT or seen.setdefault(tokens[first:last].tobytes(), first) == first
            for first, last in pairwise(bounds.tolist())
        ],
        bool,
    )
