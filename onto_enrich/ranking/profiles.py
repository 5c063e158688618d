"""What the corpus says about each phrase, before any class is considered."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from onto_enrich.corpus.analysis import analyse_texts
from onto_enrich.corpus.document import Document
from onto_enrich.corpus.index import CorpusIndex, index_corpus
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.corpus.patterns import (
    best_mentions,
    claims,
    enumeration_spans,
    enumerations,
    kind_nouns,
    promising,
)
from onto_enrich.language.spelling import key_words
from onto_enrich.language.tags import among
from onto_enrich.language.word_lists import is_legal_form
from onto_enrich.ranking.matrices import from_keys, incidence, numbering, shares, total
from onto_enrich.ranking.passages import passages

STATED = ("definition", "apposition", "list", "title")
SAMPLED = 12  # mentions of each phrase
type Voter = Callable[[Mentions], Iterable[Mapping[str, float]]]

_NEARBY = 8
_DEFINITION = re.compile(
    r"(?:\s|\d\.|\([^()]{0,120}\)\.?|<[^<>]{0,60}>|/[^/]{1,40}/)*+((?:(?!(?<=\w\w)\.\s|\n\s*\n)(?s:.)){1,180})"
)
_LINKS = frozenset(["of", "for", "in", "on", "at", "with", "to", "from", "against", "by"])
_SHAPES = (
    (re.compile(r"[^\W\d_A-Z]+"), "x"),
    (re.compile(r"[A-Z]{2,}"), "XX"),
    (re.compile(r"[A-Z](?!X)(?<!XX)"), "X"),
    (re.compile(r"\d+"), "9"),
)


@dataclass(frozen=True, eq=False)
class Profiles:
    """One row for each phrase."""

    labels: Sequence[str]
    words: list[list[str]]
    """The key words of each label."""
    definitions: list[str]
    kinds: list[str]
    """The keys of the phrases that rows are said to be a kind of."""
    clues: dict[str, csr_array]
    """For each source of clues, rows by `kinds`."""
    habits: csr_array
    """Rows by the words that stand at each place next to a phrase."""
    listed_with: csr_array
    """Rows by rows: how much two phrases stand in the same enumerations."""
    shares_document: csr_array
    """Rows by the documents that mention any."""
    passages: list[str]
    """The sentences that mention most phrases, if they were asked for."""
    in_passage: csr_array

    @cached_property
    def stated(self) -> csr_array:
        """The clues of all the patterns in `STATED` together."""
        return total(self.clues[source] for source in STATED)


def head_words(words: Sequence[str]) -> Sequence[str]:
    """A phrase up to its first preposition, which leaves its head last: "university" of "university of Leeds"."""
    if _LINKS.isdisjoint(words):
        return words
    return words[: next((place for place, word in enumerate(words) if place and word in _LINKS), len(words))]


def shape(label: str) -> str:
    """ "Xx XX9" for "Apple II2"."""
    for pattern, symbol in _SHAPES:
        label = pattern.sub(symbol, label)
    return label[:14]


def build_profiles(
    corpus: CorpusIndex,
    labels: Sequence[str],
    mentions: Mentions,
    glosses: Sequence[str],
    voter: Voter | None,
    passage_limits: tuple[int, int],
) -> Profiles:
    """`glosses` are definitions from outside the corpus, or empty."""
    words = [key_words(label) for label in labels]
    all_groups = enumerations(corpus, mentions)
    chosen = best_mentions(corpus, mentions, SAMPLED)
    sample, groups = mentions.only(chosen), all_groups[chosen]
    openings, closings = (ends[chosen] for ends in enumeration_spans(mentions, all_groups))

    clues: dict[str, list[dict[str, float]]] = {source: [{} for _ in labels] for source in STATED}
    owners = sample.phrase.tolist()
    said = [(c.pattern, owners[c.row], corpus.key(c.first, c.last)) for c in claims(corpus, sample, openings, closings)]
    defined = [gloss or found for gloss, found in zip(glosses, definitions(corpus, sample), strict=True)]
    for source, row, kind in (*said, *(("definition", *genus) for genus in _genera(defined))):
        if kind != " ".join(words[row]):
            clues[source][row][kind] = clues[source][row].get(kind, 0) + 1
    weighted: dict[str, Sequence[Mapping[str, float]]] = {
        **clues,
        "head": [_head_clue(own) for own in words],
        "nearby": _nearby_nouns(corpus, sample, openings, closings),
        "vote": list(voter(mentions)) if voter else [{}] * len(labels),
    }
    kinds = numbering(chain.from_iterable(weighted.values()))
    lists = incidence(sample, groups)
    sentences, in_passage = passages(corpus, sample, *passage_limits)
    return Profiles(
        labels=labels,
        words=words,
        definitions=defined,
        kinds=list(kinds),
        clues={source: shares(_damped(source, from_keys(found, kinds)), 0.3) for source, found in weighted.items()},
        habits=_habits(corpus, sample, openings, closings),
        listed_with=lists @ shares(lists.T.tocsr()).sqrt(),
        shares_document=incidence(sample, corpus.document[corpus.sentence[sample.first]]),
        passages=sentences,
        in_passage=in_passage,
    )


def definitions(corpus: CorpusIndex, mentions: Mentions) -> list[str]:
    """What follows the first defining mention of each phrase."""
    found = [""] * mentions.phrases
    defining = mentions.only(promising(corpus, mentions) == 3)
    for row, last in zip(defining.phrase.tolist(), defining.last.tolist(), strict=True):
        if not found[row] or corpus.word(last) == ":":
            text = corpus.document_of(last).text
            if match := _DEFINITION.match(text, corpus.ends[last]):
                found[row] = " ".join(match[1].split())
    return found


def _damped(source: str, clues: csr_array) -> csr_array:
    """A noun that stands near a good part of all phrases tells little of any one."""
    if source in ("nearby", "vote"):
        clues.data /= np.sqrt(1 + np.bincount(clues.indices)[clues.indices] / (0.01 * clues.shape[0] + 3)).astype(
            np.float32
        )
    return clues


def _head_clue(words: Sequence[str]) -> dict[str, float]:
    head = head_words(words)
    if head and is_legal_form(head[-1]) and len(head) > 1:
        return {"company": 1}
    start = max(len(head) - 2, len(head) == len(words))
    return {" ".join(head[start:]): 1} if head[start:] else {}


def _genera(glosses: Sequence[str]) -> Iterable[tuple[int, str]]:
    """The kinds that definitions open with, read as entries of a glossary."""
    if rows := [row for row, gloss in enumerate(glosses) if gloss]:
        entries = [Document("", f"x: {glosses[row][:300]}") for row in rows]
        glossary = index_corpus(entries, analyse_texts(entry.text for entry in entries))
        owners, sentences = np.unique(glossary.document, return_index=True)
        first = glossary.sentence_bounds[sentences]
        for claim in claims(glossary, Mentions(len(entries), owners, first, first + 1), first, first + 1):
            yield rows[owners[claim.row]], glossary.key(claim.first, claim.last)


def _nearby_nouns(
    corpus: CorpusIndex, mentions: Mentions, openings: np.ndarray, closings: np.ndarray
) -> list[dict[str, float]]:
    """The nouns on both sides of each mention's enumeration; the nearer, the weightier."""
    steps = np.arange(_NEARBY)
    places = np.hstack([openings[:, None] - 1 - steps, closings[:, None] + steps]).clip(0, len(corpus.tokens) - 1)
    nouns = kind_nouns(corpus)[places] & (corpus.sentence[places] == corpus.sentence[mentions.first, None])
    rows, columns = np.nonzero(nouns)
    weights = np.where(corpus.tags[places[nouns]] == ord("N"), 1, 0.4) / (1 + columns % _NEARBY / 2)
    found: list[dict[str, float]] = [{} for _ in range(mentions.phrases)]
    cells = (mentions.phrase[rows], corpus.tokens[places[nouns]], weights)
    for row, form, weight in zip(*(values.tolist() for values in cells), strict=True):
        key = corpus.form_keys[form]
        found[row][key] = found[row].get(key, 0) + weight
    return found


def _habits(corpus: CorpusIndex, mentions: Mentions, openings: np.ndarray, closings: np.ndarray) -> csr_array:
    """A name or a number counts as its tag."""
    places = np.column_stack([mentions.first - 1, openings - 1, openings - 2, mentions.last, closings, closings + 1])
    tags, sides = corpus.tags.take(places, mode="clip"), places.shape[1]
    words = np.where(
        among(tags, b"PM"), -tags.astype(int), corpus.word_numbers[corpus.tokens.take(places, mode="clip")]
    )
    features, cells = np.unique((words * sides + np.arange(sides)).ravel(), return_inverse=True)
    weights = (1 / np.sqrt(mentions.counts[mentions.phrase])).astype(np.float32).repeat(sides)
    return csr_array(
        (weights, (mentions.phrase.repeat(sides), cells)), shape=(mentions.phrases, len(features))
    ).minimum(1)
