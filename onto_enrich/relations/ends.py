"""The individuals or classes that a corpus mentions, as the possible ends of relations."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions, find_names
from onto_enrich.language.spelling import key_words, phrase_key, word_key
from onto_enrich.language.tags import is_common_word, is_listed_name
from onto_enrich.ontology.hierarchy import Hierarchy
from onto_enrich.ontology.index import Entity

_SHARED = -1


def entity_mentions(
    corpus: CorpusIndex, entities: Sequence[Entity], find: Callable[[CorpusIndex, Sequence[str]], Mentions]
) -> Mentions:
    """The mentions of each entity, none overlapping. A name that several entities share mentions none of them."""
    spellings: dict[str, str] = {}
    owners: dict[str, int] = {}
    for names_of in (_short_names, _telling_synonyms, lambda entity: (entity.label,)):
        claimed: dict[str, int] = {}
        for number, entity in enumerate(entities):
            for name in names_of(entity):
                key = phrase_key(name)
                spellings[key] = name
                claimed[key] = number if claimed.get(key, number) == number else _SHARED
        owners |= claimed
    found = find(corpus, list(spellings.values()))
    found = found.only(found.outermost())
    order = np.argsort(found.first)
    clear = np.ones(len(order), bool)
    clear[order[1:]] = found.first[order[1:]] >= found.last[order[:-1]]
    return found.only(clear).renumbered(np.array([owners[key] for key in spellings], int), len(entities))


def find_individuals(corpus: CorpusIndex, names: Sequence[str]) -> Mentions:
    """A text may write "House music" in lower case, but "turkey" is not Turkey, and "Oil" is not OIL."""
    found = find_names(corpus, [name.lower() if " " in name and name[1:].islower() else name for name in names])
    acronym = np.array([name.isupper() and " " not in name for name in names], bool)[found.phrase]
    listed = np.array([is_listed_name(name) for name in names], bool)[found.phrase]
    forms, written = np.unique(corpus.tokens[found.first], return_inverse=True)
    upper, lower = (
        np.array([test(corpus.forms[f]) for f in forms.tolist()], bool)[written] for test in (str.isupper, str.islower)
    )
    return found.only((upper | ~acronym) & ~(lower & listed))


def _short_names(entity: Entity) -> Iterable[str]:
    """Texts write "Mercury (planet)" as "Mercury"."""
    name, bracket, _ = entity.label.partition(" (")
    return (name,) if bracket else ()


def _telling_synonyms(entity: Entity) -> Iterable[str]:
    """Not a plain word with a capital, which is mostly part of another name: "Oil" for Oil India."""
    return (name for name in entity.synonyms if not (name.istitle() and is_common_word(name.lower())))


def kind_test(entities: Sequence[Entity], hierarchy: Hierarchy) -> Callable[[int, str], bool]:
    """A test of whether a noun is in the label of one of an entity's classes."""

    @cache
    def words(parents: tuple[str, ...]) -> set[str]:
        return {word for iri in hierarchy.above(*parents) for word in key_words(hierarchy.label(iri))}

    return lambda number, noun: word_key(noun) in words(entities[number].parents)
