"""Noticing text that is not English, which the built-in tagger would turn into nonsense.

Only signs of another language count. A lack of English words does not, so tables, headlines and lists of names pass.
"""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from onto_enrich.corpus.document import Document
from onto_enrich.errors import OntoEnrichError
from onto_enrich.language.word_lists import data_lines

_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7ff]")
_LATIN = re.compile("[A-Za-z]")
_IN_NAMES = re.compile("d[aeiou]s?|de[lmnr]|dell[ae]|l[aeo]s?|e[lnt]|v[ao]n|aux?|sur|im|zu|und|für|[ày]")
_SAMPLE = 1500  # characters of each document
_POOLED = 200  # documents
_TO_SKIP = 5  # kinds of function word; a foreign title in an English sentence has fewer
_WAY_OUT = "give --nlp a spaCy model for the language, and --model a multilingual sentence model"

logger = logging.getLogger(__name__)


def foreign_documents(documents: Sequence[Document]) -> set[int]:
    """The positions of the documents that are not English, which a notice names. Raises if the corpus is not."""
    found = {at: name for at, each in enumerate(documents) if (name := foreign_language(_sample(each.text), _TO_SKIP))}
    # Documents that are each too short to judge can be judged together.
    pool = " ".join(_sample(each.text) for each in documents[:: len(documents) // _POOLED + 1])
    language = next(iter(found.values()), None) if len(found) == len(documents) else foreign_language(pool)
    if language:
        example = f" (see {documents[min(found)].id})" if found else ""
        raise OntoEnrichError(f"The text is not English, but seems to be in {language}{example}; {_WAY_OUT}")
    for language in sorted(set(found.values())):
        names = ", ".join(documents[at].id for at in found if found[at] == language)
        logger.warning("Skipped %s: not English, but in %s; run on these apart, and %s", names, language, _WAY_OUT)
    return set(found)


def foreign_language(text: str, least_kinds: int = 3) -> str | None:
    """What a text seems to be written in, if that is plainly not English: it has several kinds of function word."""
    if text.count(" the ") * 300 > len(text):
        return None
    if not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > max(5, len(_LATIN.findall(text))):
        return "another script"
    words = text.split()
    languages = _languages()
    if len(languages.keys() & words) < least_kinds:
        return None
    # The small words of "Banco de la Nación" have no ordinary word beside them.
    plain = [False, *(word.islower() and not _IN_NAMES.fullmatch(word) for word in words), False]
    seen = Counter(word for at, word in enumerate(words) if word in languages and any(plain[at : at + 3]))
    if all(map(_IN_NAMES.fullmatch, seen)):
        return None
    hits: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for word, count in seen.items():
        for language in languages[word]:
            hits[language] += count
            kinds[language] += 1
    best = max(hits, key=lambda language: (kinds[language], hits[language]), default="English")
    return best if kinds[best] >= least_kinds and hits[best] > max(2 * hits["English"], len(words) / 20) else None


def _sample(text: str) -> str:
    """A long document may open with an abstract in another language, so samples come from all through it."""
    if len(text) <= _SAMPLE:
        return text
    return " ".join(text[at : at + _SAMPLE // 5] for at in range(len(text) // 10, len(text), len(text) // 5))


@cache
def _languages() -> dict[str, list[str]]:
    """The languages of each function word."""
    languages: dict[str, list[str]] = {}
    for line in data_lines("function-words.txt"):
        language, _, words = line.partition(":")
        for word in words.split():
            languages.setdefault(word, []).append(language)
    return languages
