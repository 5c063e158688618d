"""The namespace and style in which an ontology names its entities."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from onto_enrich.ontology.index import Entity
from onto_enrich.ontology.iris import OBO, split_iri

FALLBACK_NAMESPACE = "https://example.org/ontology#"
SAMPLE = 5000
"""A habit shows in this many entities as well as in a million."""

_NUMBERED = re.compile(r"(\D*)(\d+)")
_SYMBOLS = {"+": " plus ", "#": " sharp ", "%": " percent ", "&": " and ", "'": "", "’": "", "ß": "ss"}


class Style(StrEnum):
    CAMEL = "RedWine"
    LOWER_CAMEL = "redWine"
    TITLE_SNAKE = "Red_Wine"
    SENTENCE_SNAKE = "Red_wine"
    SNAKE = "red_wine"
    KEBAB = "red-wine"
    NUMERIC = "0000001"


@dataclass(frozen=True)
class Naming:
    """An IRI is `namespace`, then `prefix`, then the label in `style` or a number of `digits` digits."""

    namespace: str = FALLBACK_NAMESPACE
    style: Style = Style.CAMEL
    prefix: str = ""
    digits: int = 0

    @property
    def stem(self) -> str:
        return self.namespace + self.prefix

    def cited(self, text: str) -> list[str]:
        """The numbers of the IDs that a text mentions, as `PO_0000123` or as `PO:0000123`."""
        letters = self.prefix.rstrip("_-")
        return re.findall(rf"{re.escape(letters)}[_:-](\d{{{self.digits},18}})", text) if letters else []


def local_name(label: str, style: Style) -> str:
    """A label as the last part of an IRI.

    >>> local_name("C++ compiler", Style.CAMEL), local_name("Ångström unit", Style.SNAKE)
    ('CPlusPlusCompiler', 'angstrom_unit')
    """
    words = "".join(map(_spelt, label)).split() or ["term"]
    capitalised = [word[0].upper() + word[1:] for word in words]
    if style in (Style.SNAKE, Style.KEBAB):
        return ("_" if style is Style.SNAKE else "-").join(words).lower()
    if style is Style.LOWER_CAMEL:
        return "".join([words[0].lower(), *capitalised[1:]])
    if style is Style.SENTENCE_SNAKE:
        return "_".join([capitalised[0], *words[1:]])
    return ("_" if style is Style.TITLE_SNAKE else "").join(capitalised)


@cache
def _spelt(letter: str) -> str:
    """What a character becomes in a name. A space parts words."""
    spelling = _SYMBOLS[letter] if letter in _SYMBOLS else _unaccented(letter)
    return "".join(c if unicodedata.category(c)[0] in "LM" or c.isdecimal() else " " for c in spelling)


def _unaccented(letter: str) -> str:
    plain = "".join(part for part in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(part))
    return plain if plain.isascii() else letter


def sample(entities: Iterable[Entity]) -> list[Entity]:
    """At most about `SAMPLE` of the entities, evenly spread."""
    every = list(entities)
    return every[:: len(every) // SAMPLE + 1]


def class_naming(classes: Collection[Entity], ontology_iri: str) -> Naming:
    """How new classes are named. They never go into a namespace that only an unrelated import uses."""
    own = _namings(entity for entity in classes if not entity.imported)
    imported = _namings(entity for entity in classes if entity.imported)
    host = _host(ontology_iri)
    ranked = (
        *(naming for naming in own if _belongs(naming, ontology_iri)),
        *(naming for naming in own if _host(naming.namespace) == host and naming.namespace != OBO),
        *(naming for naming in imported if _belongs(naming, ontology_iri)),
        *own,
    )
    if ranked:
        return ranked[0]
    if not ontology_iri:
        return Naming()
    # A file that only gathers modules: its own namespace, in the style of the nearest module.
    worded = [naming for naming in imported if naming.style is not Style.NUMERIC]
    nearest = max(worded, key=lambda naming: _shared(naming.namespace, ontology_iri), default=Naming())
    return Naming(ontology_iri if ontology_iri.endswith(("/", "#")) else ontology_iri + "#", nearest.style)


def individual_naming(individuals: Collection[Entity], classes: Naming, ontology_iri: str) -> Naming:
    """How new individuals are named: as the file's own are, or else as its classes are."""
    own = _namings(entity for entity in individuals if not entity.imported and entity.parents)
    hosts = (_host(classes.namespace), _host(ontology_iri))
    ours = [n for n in own if _host(n.namespace) in hosts and (n.namespace != OBO or n.stem == classes.stem)]
    naming = (ours or [n for n in own if n.style is not Style.NUMERIC and not ontology_iri] or [classes])[0]
    return classes if naming.stem == classes.stem and classes.style is Style.NUMERIC else naming


def _shared(one: str, other: str) -> int:
    return next((n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), len(one))


def _host(iri: str) -> str:
    return iri.partition("//")[2].partition("/")[0]


def _belongs(naming: Naming, ontology_iri: str) -> bool:
    if naming.namespace == OBO:
        return bool(re.match(re.escape(OBO + naming.prefix.rstrip("_")) + r"\b", ontology_iri, re.I))
    if naming.style is Style.NUMERIC and ontology_iri.startswith(naming.namespace):
        return True  # the modules of a project share its IDs
    plain = (re.sub(r"(\.(owl|rdf|ttl))?[/#]?$", "", iri, count=1) for iri in (naming.namespace, ontology_iri))
    return len(set(plain)) == 1


def _namings(entities: Iterable[Entity]) -> list[Naming]:
    """The namings in use, the commonest first."""
    names: defaultdict[tuple[str, str | None], list[str]] = defaultdict(list)
    for entity in sample(entities):
        namespace, name = split_iri(entity.iri)
        numbered = _NUMBERED.fullmatch(name)
        # Boeing747 is a name; PO_0000001, and Q42 labelled otherwise, are IDs.
        if numbered and (re.search(r"_\d{5}", name) or numbered[2] not in entity.label):
            names[namespace, numbered[1]].append(numbered[2])
        else:
            names[namespace, None].append(name)
    return [
        _worded(namespace, group) if prefix is None else Naming(namespace, Style.NUMERIC, prefix, _digits(group))
        for (namespace, prefix), group in sorted(names.items(), key=lambda item: -len(item[1]))
    ]


def _digits(numbers: list[str]) -> int:
    lengths = Counter(map(len, numbers))
    padded = Counter(len(number) for number in numbers if number.startswith("0"))
    return (padded or lengths).most_common(1)[0][0] if padded or len(lengths) == 1 else 1


def _worded(namespace: str, names: list[str]) -> Naming:
    # A marker on every name, as in i_Paris, is a prefix and says nothing of the style.
    marker = re.match(r"[a-z]{0,2}_", names[0]) if len(names) >= 5 else None
    prefix = marker[0] if marker and all(name.startswith(marker[0]) for name in names) else ""
    names = [name.removeprefix(prefix) for name in names]
    capital = 2 * sum(not name[:1].islower() for name in names) >= len(names)
    votes = {
        mark: sum(bool(re.search(pattern, name)) for name in names)
        for mark, pattern in (("", "^[^_]*[a-z][A-Z][^_]*$"), ("_", r"[^\W_]_[^\W_]"), ("-", "^[^A-Z]*[a-z]-[a-z]"))
    }
    mark = max(votes, key=votes.__getitem__) if any(votes.values()) else "" if capital else "_"
    if mark == "_" and capital:
        later = [word[:1].islower() for name in names for word in name.split("_")[1:]]
        return Naming(namespace, Style.SENTENCE_SNAKE if 2 * sum(later) > len(later) else Style.TITLE_SNAKE, prefix)
    camel = Style.CAMEL if capital else Style.LOWER_CAMEL
    return Naming(namespace, {"": camel, "_": Style.SNAKE, "-": Style.KEBAB}[mark], prefix)
