"""What an ontology calls its entities: labels, synonyms and definitions in one language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from onto_enrich.ontology.iris import OBO, OBO_IN_OWL, OURS, RDFS, SCHEMA, SKOS, name_words
from onto_enrich.ontology.statements import Statements

LABELS = (SKOS + "prefLabel", RDFS + "label", *(schema + "name" for schema in SCHEMA), "http://xmlns.com/foaf/0.1/name")
EXACT_SYNONYMS = (OBO_IN_OWL + "hasExactSynonym", SKOS + "altLabel", OBO + "IAO_0000118")
DEFINITIONS = (OBO + "IAO_0000115", SKOS + "definition")
_LOOSE_DEFINITIONS = (
    OBO + "IAO_0000600",
    "http://purl.org/dc/terms/description",
    "http://purl.org/dc/elements/1.1/description",
    *(schema + "description" for schema in SCHEMA),
    RDFS + "comment",
)
_SYNONYM_NAME = re.compile(
    r"(has )?(\w+ )?(synonym|acronym|abbreviation|alias|(alt|alternate|alternative|hidden) (label|name|term))", re.I
)
# Some OBO ontologies end each synonym with its scope: "pollen sac wall (exact)", "antera (Spanish, exact)".
_SCOPE_MARK = re.compile(r" \((?:(?P<language>[A-Z]\w+),? )?(?:exact|broad|narrow|related)(?:, \w+)?\)$")
_DEFINITION_NAME = re.compile(r"(has )?(textual )?definition", re.I)


@dataclass(frozen=True)
class Wording:
    """The texts of each entity, and the properties that hold them, best first."""

    labels: dict[str, str]
    synonyms: dict[str, list[str]]
    definitions: dict[str, str]
    synonym_properties: tuple[str, ...]
    definition_properties: tuple[str, ...]


def in_language(tag: str, language: str) -> bool:
    """Whether a text with this tag counts for a corpus in `language`: en-GB is English, and so is untagged text."""
    return not tag or tag.lower().partition("-")[0] == language.lower().partition("-")[0]


def read_wording(statements: Statements, language: str) -> Wording:
    """Labels after an entity's first count as its synonyms."""
    synonym_properties = tuple(dict.fromkeys((*EXACT_SYNONYMS, *_named_like(statements, _SYNONYM_NAME))))
    definition_properties = tuple(
        dict.fromkeys((*DEFINITIONS, *_named_like(statements, _DEFINITION_NAME), *_LOOSE_DEFINITIONS))
    )
    labels: dict[str, str] = {}
    synonyms: dict[str, list[str]] = {}
    for predicate in LABELS:
        for subject, text in _first_texts(statements, predicate, language, synonyms).items():
            if labels.setdefault(subject, text) != text:
                synonyms.setdefault(subject, []).append(text)
    for predicate in synonym_properties:
        for subject, text, _ in _texts(statements, predicate, language):
            marked = _SCOPE_MARK.search(text) if text[-1] == ")" else None
            if not (marked and marked["language"] and language.startswith("en")):
                synonyms.setdefault(subject, []).append(text[: marked.start()] if marked else text)
    definitions: dict[str, str] = {}
    for predicate in reversed(definition_properties):
        definitions.update(_first_texts(statements, predicate, language, {}))
    return Wording(labels, synonyms, definitions, synonym_properties, definition_properties)


def _texts(statements: Statements, predicate: str, language: str) -> Iterator[tuple[str, str, str]]:
    wanted: dict[str, bool] = {}
    for subject, text, tag in statements.texts(predicate):
        if tag not in wanted:
            wanted[tag] = in_language(tag, language)
        if wanted[tag] and (text := text.strip()):
            yield subject, text if text.isprintable() else " ".join(text.split()), tag


def _first_texts(statements: Statements, predicate: str, language: str, others: dict[str, list[str]]) -> dict[str, str]:
    """One text for each subject, the same in any order of triples. The rest go to `others`."""
    first: dict[str, str] = {}
    for subject, text, _ in _texts(statements, predicate, language):
        if (rival := first.setdefault(subject, text)) != text:
            first[subject] = min(text, rival)
            others.setdefault(subject, []).append(max(text, rival))
    return first


def _named_like(statements: Statements, pattern: re.Pattern[str]) -> list[str]:
    """The annotation properties whose own name or label says what they hold."""
    used = {predicate for predicate in statements.text_predicates() if not predicate.startswith(OURS)}
    labelled = {iri for iri, text, _ in statements.texts(RDFS + "label") if iri in used and pattern.fullmatch(text)}
    return sorted(iri for iri in used if iri in labelled or pattern.fullmatch(name_words(iri)))
