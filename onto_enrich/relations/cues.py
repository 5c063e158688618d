"""What a wording, or the label of a property, says: some words, and the end of the relation that they describe."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from onto_enrich.language.spelling import singular, split_identifier, word_key
from onto_enrich.language.tags import ADJECTIVE, GERUND, PARTICIPLE, PREPOSITION, VERB, word_tag
from onto_enrich.language.wordnet import wordnet
from onto_enrich.relations.words import listed, plainest, stem

AGENT, NOUN = "by", "noun"
_SAME_ROLE = {"at": "in", "within": "in", "inside": "in", "into": "to"}
_OBLIQUE = frozenset({"in", "with", "to"})


@dataclass(frozen=True, slots=True)
class Cue:
    """In "A owns B", "B is owned by A" and "B's owner, A" the stem is "own", and it describes A as an agent."""

    stems: frozenset[str]
    head: str
    roles: frozenset[str]
    """What the described end is to the words: their `AGENT`, what the `NOUN` calls it, or a preposition's object."""
    describes_first: bool
    verbal: bool = field(default=False, compare=False)
    implied: bool = field(default=False, compare=False)
    """The text only hints at the words, as "a leader in Chile" does at "located"."""

    @property
    def mirrored(self) -> Cue:
        """The same cue, for ends in the other order."""
        return replace(self, describes_first=not self.describes_first)


@lru_cache(maxsize=1 << 14)
def noun_cue(words: tuple[str, ...], describes_first: bool) -> Cue:
    """An "owner" is one who owns, but a "location" is where something is located."""
    head = stem(words[-1])
    roles = {AGENT} if acts(words[-1]) else {NOUN, *_OBLIQUE}
    if head == stem("spouse"):
        roles |= _OBLIQUE
    return Cue(frozenset(map(stem, words)), head, frozenset(roles), describes_first)


def acts(noun: str) -> bool:
    """Whether a noun names one who does something."""
    derived = word_key(noun).endswith(("er", "or")) and stem(noun) != stem("headquarters")
    return derived or names_people(noun) or names_people(plainest(noun))


@lru_cache(maxsize=1 << 14)
def verb_cue(words: tuple[str, ...], preposition: str) -> Cue:
    """With no preposition the verb is active, and describes its subject."""
    role = _SAME_ROLE.get(preposition, preposition) or AGENT
    return Cue(frozenset(map(stem, words)), stem(words[0]), frozenset({role}), not preposition, verbal=True)


def label_words(label: str) -> list[str]:
    return [
        word for word in split_identifier(label.partition(" (")[0]).lower().split() if word not in listed("skipped")
    ]


def label_cues(label: str) -> list[Cue]:
    """The readings of a property's label, with the subject as first end. The most literal one comes first."""
    words = label_words(label)
    opener = words.pop(0) if len(words) > 1 and words[0] in ("is", "are", "was", "has", "have", "had") else ""
    if not words:
        return []
    *body, last = words
    if body and word_tag(last) not in b"NJVGE":
        if last != "of" and (last == "by" or _is_verb(body[-1]) or word_tag(body[-1]) in (ADJECTIVE, PARTICIPLE)):
            return [verb_cue((body[-1], *body[:-1]), last)]
        if _is_verb(body[-1]) and word_tag(body[-1]) in (VERB, PARTICIPLE):
            return [verb_cue((body[-1], *body[:-1]), last)]
        return [noun_cue(tuple(body), True), *([verb_cue(tuple(body), last)] if last != "of" else [])]
    if not opener and _is_verb(words[0]) and (not body or words[0].endswith("s")):
        return [verb_cue(tuple(words), "")]
    cues = [noun_cue(tuple(words), False)]
    if body and last in listed("places"):
        cues.append(verb_cue((body[-1], *body[:-1]), "in"))
    elif body and last in listed("wholes"):
        cues.append(verb_cue(tuple(body), AGENT) if word_tag(body[-1]) == GERUND else noun_cue(tuple(body), False))
    return cues


def _is_verb(word: str) -> bool:
    """Labels of nouns are seldom plural, so "borders" is a verb, and "border" is not."""
    if word_tag(word) == PREPOSITION or word == "headquarters":
        return False
    if singular(word) != word:
        return word_tag(word) == VERB or is_third_person(word)
    return word_tag(word) in (VERB, PARTICIPLE) and (word.endswith("ed") or word_key(word) not in wordnet().keys)


@lru_cache(maxsize=1 << 14)
def is_third_person(word: str) -> bool:
    """Whether a word that looks like a plural can be a verb, and is not, like "officers", mostly a noun for people."""
    return singular(word) != word and singular(word) in wordnet().verbs and not names_people(word)


@lru_cache(maxsize=1 << 14)
def names_people(noun: str) -> bool:
    return wordnet().share(word_key(noun), "person") > 0.4


def is_vague(words: Iterable[str]) -> bool:
    """Whether some words are one that says little of a relation, as "company" and "city" do."""
    return _are_vague(frozenset(map(stem, words)))


@cache
def _stems(*lists: str) -> frozenset[str]:
    return frozenset(map(stem, listed(*lists)))


def _are_vague(stems: frozenset[str]) -> bool:
    return len(stems) == 1 and stems <= _stems("wholes", "namers")


def states(wording: Cue, label: Cue) -> bool:
    """Whether a wording says what a label does."""
    if not (label.stems <= wording.stems and wording.head in label.stems) or wording.roles.isdisjoint(label.roles):
        return False
    # A "vice president" is no "president", and "Canada's paper producer" does not produce Canada.
    extra = wording.stems - label.stems
    strict = _are_vague(label.stems) or (label.verbal and not wording.verbal)
    return not extra if strict else extra.isdisjoint(_stems("lesser", "past"))
