"""The best terms, with the signals that tell a kind of thing from a passing phrase."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from onto_enrich.corpus.usage import usage
from onto_enrich.enrichment.terms import Ranking
from onto_enrich.language.lexicon import is_demonym
from onto_enrich.language.spelling import key_words, phrase_key, word_key
from onto_enrich.language.tags import MODAL, NOUN, among, is_common_word, word_tag
from onto_enrich.language.word_lists import word_list
from onto_enrich.language.wordnet import wordnet
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import Candidates, grouped, lacking, with_abbreviations
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.matrices import columns
from onto_enrich.ranking.profiles import head_words

MOST_TERMS = 8000
_OFTEN_WHOLE = 0.25


def term_candidates(knowledge: Knowledge, ranking: Ranking) -> Candidates:
    corpus = knowledge.corpus
    # "axial wind" is only ever the start of "axial wind speed".
    whole = ranking.mentions.share(corpus.tags[ranking.mentions.last] != NOUN) >= _OFTEN_WHOLE
    best = ranking.of(np.flatnonzero(whole[:MOST_TERMS]))
    found, ranks = grouped(Kind.CLASS, corpus, best.labels, best.mentions, {})
    found, rows = lacking(found, knowledge.curated)
    found = with_abbreviations(found, knowledge)
    traits = columns(_form("a"), map(_form, found.labels))
    mentions = found.mentions
    plural = corpus.where(lambda word: word.endswith("s") and word_key(word) != word)[mentions.last - 1]
    infinitive = (corpus.where("to".__eq__) | (corpus.tags == MODAL))[mentions.first - 1]
    preceding = corpus.tokens[mentions.first - 1]
    _, places = np.unique(preceding, return_inverse=True)
    traits |= usage(corpus, mentions) | {
        "stands alone: sometimes opens a phrase": -1.0
        * (mentions.total(~among(corpus.tags[mentions.first - 1], b"NPJ")) == 0),
        "a kind: not judged": -_judging(knowledge, found.labels),
        "a kind: not a verb taken for a noun": -1.0
        * (mentions.counts < 3)
        * [_may_be_clause(label) for label in found.labels],
        "a kind: not a verb with its object": -mentions.share(infinitive)
        * [" " in label and label.split()[0] in wordnet().verbs for label in found.labels],
        "term rank": -np.log1p(ranks[rows] / 100),
        "counted: in the plural": mentions.total(plural) > 0,
        "counted: in both numbers": (mentions.total(plural) > 0) & (mentions.total(~plural) > 0),
        "stands alone: after varied words": np.log(mentions.distinct(places).clip(1, 8) / mentions.counts.clip(1, 8)),
        "has a short form": np.array([spellings[-1].isupper() and len(spellings) > 1 for spellings in found.spellings]),
    }
    return replace(found, traits=traits)


def _may_be_clause(label: str) -> bool:
    """Whether a phrase could be a verb with its object or its subject, as "ship metal" and "Ghana ships" are."""
    net, words = wordnet(), label.split()
    return (
        len(words) > 1
        and phrase_key(label) not in net.keys
        and (words[0] in net.verbs or (label[0].isupper() and words[-1] in net.verbs))
    )


def _judging(knowledge: Knowledge, labels: Sequence[str]) -> np.ndarray:
    """How near the modifiers of each term come to words that only point or judge, as "optimum" comes to "best"."""
    modifiers = [
        [word for word in label.lower().split()[:-1] if word_tag(word) != NOUN or word in wordnet().adjectives]
        for label in labels
    ]
    words = sorted({word for each in modifiers for word in each})
    nearness = (knowledge.embed(words) @ knowledge.embed(sorted(word_list("pointers"))).T).max(axis=1)
    judging = dict(zip(words, (4 * (nearness - 0.45)).clip(0, 1.2).tolist(), strict=True))
    return np.array([max(map(judging.__getitem__, each), default=0) for each in modifiers])


def _form(label: str) -> dict[str, float]:
    net, written, words = wordnet(), label.split(), label.lower().split()
    key, head = " ".join(key_words(label)), word_key(head_words(words)[-1])
    modifiers = [word for word in head_words(words)[:-1] if "-" not in word]
    listed = key in net.keys and net.instance_share(key) < 0.5
    tags = [word_tag(word) for word in modifiers]

    def any_modifier(*topics: str) -> float:
        return max((net.share(word_key(word), *topics) for word in modifiers), default=0)

    return {
        "in the dictionary": listed and len(words) > 1,
        "generality: one word": len(words) == 1,
        "generality: a compound modifier": any("-" in word for word in words[:-1]),
        "generality: senses": np.log(max(len(net.senses(key)), 1)),
        "a kind: short": -max(len(words) - 2, 0),
        "a kind: not pointed at": -(not listed and not word_list("pointers").isdisjoint(words)),
        "a kind: not described": -(
            not listed
            and any(tag != NOUN and word not in net.relational for word, tag in zip(modifiers, tags, strict=True))
        ),
        "a kind: no participle": -(
            not listed
            and any(
                word.endswith(("ed", "er", "est")) and tag != NOUN for word, tag in zip(modifiers, tags, strict=True)
            )
        ),
        "a kind: no name in it": -(
            not listed
            and any((word[0].isupper() and not word.isupper()) or is_demonym(word) or "." in word for word in written)
        ),
        "a kind: no name of one thing": -net.instance_share(key),
        "a kind: no code in it": -any(word.isupper() for word in written),
        "a kind: no word twice": len(set(words)) - len(words),
        "a kind: no digits": -any(map(str.isdigit, label)),
        "a kind: real words": -any(
            (not is_common_word(part) and word_key(part) not in net.keys) or len(part) < 3
            for word in words
            for part in word.split("-")
            if part != "of"
        ),
        "a kind: not of a time": -any_modifier("time") * (not listed),
        "a kind: not of an amount": -any_modifier("quantity") * (not listed),
        "a kind: no plural inside": -any(word.endswith("s") and word_key(word) != word for word in modifiers),
        "a kind: no empty head": -(head in word_list("empty heads")),
        "a kind: not a time or amount": -net.share(head, "time", "quantity"),
        "generality: a thing": net.share(head, "artifact", "substance", "food", "plant", "animal", "object", "body"),
        "generality: people": net.share(head, "person", "group"),
        "generality: a happening": net.share(head, "act", "event", "process"),
        "generality: a quality": net.share(head, "attribute", "state", "relation", "cognition"),
    }
