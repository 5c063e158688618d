"""What tells the terms of a field from its other noun phrases. Each signal has one value for each phrase."""

import numpy as np

from onto_enrich.corpus.label_words import numbered
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.enrichment.contrast import Contrast, Side
from onto_enrich.enrichment.term_words import Words
from onto_enrich.language.frequencies import RAREST
from onto_enrich.language.tags import ADJECTIVE, NOUN, NUMBER, PROPER, among
from onto_enrich.language.word_lists import word_list
from onto_enrich.language.wordnet import TOPICS, wordnet

type Signals = dict[str, np.ndarray]

_STRETCH = 300
"""The number of tokens within which a word's uses count as one burst."""
_REACH = 100
"""The number of tokens on either side of a mention that show its topic."""


def term_signals(contrast: Contrast, words: Words, english: bool) -> Signals:
    """The signals of each phrase. Those from WordNet and the word lists are given only for `english`."""
    side = contrast.inside
    # The floor keeps a misspelling, or any word seen once, from looking more special than a word of the field.
    floor = max(100 * RAREST * side.size, 0.05)
    keyness = np.log((words.counts + 0.1) / (words.elsewhere * side.size + floor))
    signals = _use(side, words) | _neighbours(side, words) | _parts(side, words, keyness)
    signals |= _surroundings(side, words, keyness)
    return signals | _meaning(contrast, words, keyness) if english else signals


def quantity_shares(side: Side, words: Words) -> np.ndarray:
    """From 0 to 1, how surely each phrase holds a unit or a table's caption: a word that lives beside numbers."""
    number = side.corpus.tags == NUMBER
    multiplier = _word_shares(side, words, np.roll(number, 1))[words.of_token] > 0.75
    beside = np.roll(number | multiplier & np.roll(number, 1), 1) | np.roll(number, -1)
    shares = _word_shares(side, words, beside) * words.counts / (words.counts + 2)
    return (2.5 * shares - 1.25).clip(0, 0.99)[words.of_token[words.places]].max(axis=1)


def _use(side: Side, words: Words) -> Signals:
    """How often and how widely a phrase is used, and whether as a whole or only inside longer ones."""
    mentions, tags, compound = side.mentions, side.corpus.tags, words.sizes > 1
    before, after = tags[mentions.first - 1], tags[mentions.last]
    goes_on = among(after, b"NP")
    uses, whole = np.log(mentions.counts), np.log1p(mentions.total(~among(before, b"NJP") & ~goes_on))
    return {
        "words": words.sizes,
        "compound": compound,
        "uses": uses,
        "uses of a compound": uses * compound,
        "whole uses": whole,
        "whole uses of a compound": whole * compound,
        "never whole": whole == 0,
        "modifies a noun": mentions.share(goes_on),
        "compound modifies a noun": mentions.share(goes_on) * compound,
        "after a noun": mentions.share(among(before, b"NP")),
        "spread": np.log(mentions.distinct(side.chosen.cumsum()[mentions.first] * 20 // side.size)),
    }


def _neighbours(side: Side, words: Words) -> Signals:
    """The tokens next to a phrase: units follow numbers, and vague nouns need an "of" after them."""
    mentions, tags = side.mentions, side.corpus.tags
    before, after = tags[mentions.first - 1], tags[mentions.last]
    return {
        "after a number": _rate(mentions, among(before, b"M")),
        "after an adverb or a pronoun": _rate(mentions, among(before, b"RXO")),
        "before of": _rate(mentions, side.corpus.where("of".__eq__)[mentions.last]),
        "before a preposition": _rate(mentions, among(after, b"I")),
        "before a determiner": _rate(mentions, among(after, b"D")),
        "before a conjunction": _rate(mentions, among(after, b"C")),
        "before a number": _rate(mentions, among(after, b"M")),
        "before punctuation": _rate(mentions, among(after, b".")),
        "variety before": np.log(mentions.distinct(words.of_token[mentions.first - 1]) / mentions.counts),
        "variety after": np.log(mentions.distinct(words.of_token[mentions.last]) / mentions.counts),
    }


def _parts(side: Side, words: Words, keyness: np.ndarray) -> Signals:
    """The words of a phrase: how special they are to the text, and how they are written and combined."""
    tags, parts, compound = side.corpus.tags, words.of_token[words.places], words.sizes > 1
    opener, head, pairs = parts[:, 0], parts[:, -1], words.sizes == 2
    special, common = keyness.clip(0, 5), np.log(words.elsewhere + RAREST).clip(-12) + 12
    adjective = tags[words.places[:, 0]] == ADJECTIVE
    tokens = np.flatnonzero(side.chosen)
    seen = np.sort(words.of_token[tokens] << 32 | tokens // _STRETCH)
    bursts = np.bincount(seen[np.diff(seen, prepend=-1) > 0] >> 32, minlength=len(words.keys))
    predicative = among(np.roll(tags, 1), b"RV") | ~among(np.roll(tags, -1), b"NJP")
    _, stem = numbered([key[:5] for key in words.keys])
    weight = _topic_weights(words, keyness)
    letters = np.array([len(key) for key in words.keys])
    return {
        "least special word": special[parts].min(axis=1),
        "most special word": special[parts].max(axis=1),
        "special single word": special[head] * ~compound,
        "commonest word": common[parts].max(axis=1),
        "common head": common[head],
        "common single word": common[head] * ~compound,
        "unlisted word": (words.general == 0)[parts].any(axis=1),
        "evenest word": np.log((bursts + 1) / (words.counts + 1))[parts].max(axis=1),
        "hyphenated word": np.array([" " in key for key in words.keys])[parts].any(axis=1),
        "short word": (letters < 3)[parts].any(axis=1),
        "long everyday word": ((letters - 6).clip(0) * (words.general > 100 * RAREST))[parts].max(axis=1),
        "name": (tags[words.places] == PROPER).any(axis=1),
        "adjective": adjective,
        "special adjective": adjective * keyness[opener].clip(-2, 5),
        "predicative adjective": adjective * _word_shares(side, words, predicative)[opener],
        "opens compounds": np.log1p(np.bincount(opener[pairs], minlength=len(words.keys)))[head] * ~compound,
        "head of many compounds": np.log1p(np.bincount(head[pairs], minlength=len(words.keys)))[head] * compound,
        "special relatives": np.log1p((np.bincount(stem, weight)[stem] - weight).clip(0))[head],
    }


def _surroundings(side: Side, words: Words, keyness: np.ndarray) -> Signals:
    """Whether a phrase stands in prose on the text's topic, or in tables, references and other languages."""
    corpus, mentions = side.corpus, side.mentions
    weights = _topic_weights(words, keyness)[words.of_token] * among(corpus.tags, b"NJ")
    running = np.concatenate([[0], weights.cumsum()]) / (weights[side.chosen].mean() + RAREST)
    around = running.take(mentions.last + _REACH, mode="clip") - running.take(mentions.first - _REACH, mode="clip")
    around -= running[mentions.last] - running[mentions.first]
    function = np.bincount(corpus.sentence, among(corpus.tags, b"DIOXC"))
    sentence = corpus.sentence[mentions.first]
    return {
        "on topic": np.log(0.2 + (mentions.total(around / (2 * _REACH)) + 1) / (mentions.counts + 1)),
        "in headings": np.log1p(mentions.total(corpus.heading[sentence])),
        "in prose": mentions.share((function / (np.diff(corpus.sentence_bounds) + 2))[sentence]),
    }


def _meaning(contrast: Contrast, words: Words, keyness: np.ndarray) -> Signals:
    """What WordNet and the word lists say of a phrase and its words."""
    net, corpus = wordnet(), contrast.inside.corpus
    parts, compound = words.of_token[words.places], words.sizes > 1
    opener, head = parts[:, 0], parts[:, -1]
    adjective = corpus.tags[words.places[:, 0]] == ADJECTIVE

    def listed(entries: frozenset[str]) -> np.ndarray:
        return np.array([key in entries for key in words.keys])

    def ending(*endings: str) -> np.ndarray:
        return np.array([key.endswith(endings) for key in words.keys])

    symbol = np.array([not (key.isascii() and key.replace(" ", "").isalpha()) for key in words.keys])
    topics = _topic_shares(words.keys)
    as_noun = words.counts * _word_shares(contrast.inside, words, corpus.tags == NOUN)
    here, at_large = as_noun * (keyness - 2).clip(0) @ topics, (as_noun > 0) * np.sqrt(words.general) @ topics
    lift = np.log((here / (here.sum() + RAREST) + 0.01) / (at_large / (at_large.sum() + RAREST) + 0.01))
    return {
        "compound in WordNet": np.array([key in net.keys for key in contrast.phrases.keys]) & compound,
        "pointer": corpus.where(word_list("pointers").__contains__)[words.places].any(axis=1),
        "empty head": listed(word_list("empty heads"))[head],
        "classifying adjective": listed(net.relational)[opener] & compound,
        "describing adjective": listed(net.adjectives)[opener] & adjective,
        "compared adjective": ending("er", "est")[opener] & adjective,
        "abstract head": ending("tion", "ment", "ity", "ness", "ance", "ence", "ism")[head],
        "symbol as the head": symbol[head],
        "head of the text's kind": (topics @ lift)[head],
    }


def _topic_shares(keys: list[str]) -> np.ndarray:
    """Words by WordNet's topics, such as "artifact" and "act": the share of each word's uses as a noun."""
    net, shares = wordnet(), np.zeros((len(keys), len(TOPICS)))
    if senses := [(row, *sense) for row, key in enumerate(keys) if key in net.keys for sense in net.senses(key)]:
        rows, synsets, weights = map(np.array, zip(*senses, strict=True))
        np.add.at(shares, (rows, net.topics[synsets]), weights)
    return shares


def _topic_weights(words: Words, keyness: np.ndarray) -> np.ndarray:
    """How strongly each word marks the text's topic."""
    return (keyness - 1).clip(0) * np.log1p(words.counts) * (words.general > 0)


def _word_shares(side: Side, words: Words, marked: np.ndarray) -> np.ndarray:
    """For each word, the share of its tokens that are marked."""
    return np.bincount(words.of_token[marked & side.chosen], minlength=len(words.keys)) / np.maximum(words.counts, 1)


def _rate(mentions: Mentions, marked: np.ndarray) -> np.ndarray:
    """The share of each phrase's mentions that are marked, drawn towards 0 where they are few."""
    return mentions.total(marked) / (mentions.counts + 1)
