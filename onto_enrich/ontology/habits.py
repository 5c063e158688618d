"""The conventions of an ontology's file, which additions follow."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from onto_enrich.language.spelling import phrase_key, split_identifier
from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.ontology.iris import OBO, OBO_IN_OWL, OWL, RDF, RDFS, SKOS
from onto_enrich.ontology.naming import Naming, class_naming, individual_naming, sample
from onto_enrich.ontology.statements import Statements
from onto_enrich.ontology.wording import DEFINITIONS, EXACT_SYNONYMS, LABELS, Wording, in_language
from onto_enrich.proposals.records import Kind

_SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "per", "the", "to", "with"}
_LOGICAL_PROPERTIES = (OWL + "DatatypeProperty", OWL + "ObjectProperty")
_INEXACT = ("Broad", "Narrow", "Related", "hidden", "abbreviation", "acronym")


class Case(StrEnum):
    AS_GIVEN = "as given"
    LOWER = "red wine"
    SENTENCE = "Red wine"
    TITLE = "Red Wine"


@dataclass(frozen=True)
class Habits:
    """How the file names, labels and declares things. `language_tag` is empty where labels have none."""

    class_naming: Naming = field(default_factory=Naming)
    individual_naming: Naming = field(default_factory=Naming)
    label_property: str = RDFS + "label"
    language_tag: str = ""
    label_case: Case = Case.AS_GIVEN
    synonym_property: str = SKOS + "altLabel"
    definition_property: str = SKOS + "definition"
    class_type: str = OWL + "Class"

    @property
    def namespace(self) -> str:
        """Where new classes go."""
        return self.class_naming.namespace

    def cased(self, label: str, kind: Kind) -> str:
        """A class's label in the file's letter case. Names, acronyms and words such as pH keep their own."""
        if kind is not Kind.CLASS or self.label_case is Case.AS_GIVEN:
            return label
        words = label.split(" ")
        if self.label_case is Case.TITLE:
            return " ".join(w if n and w in _SMALL_WORDS else _capitalised(w) for n, w in enumerate(words))
        # A capital on every word is a heading's. On only some, it may mark a proper name, as in "Douglas fir".
        if len(words) > 1 and all(not word[:1].islower() for word in words if word not in _SMALL_WORDS):
            words = [word.lower() if word.istitle() and len(word) > 2 and word[0].isalpha() else word for word in words]
        if self.label_case is Case.SENTENCE:
            words[0] = _capitalised(words[0])
        elif words[0].istitle() and len(words[0]) > 2 and _is_never_a_name(words[0]):
            words[0] = words[0].lower()
        return " ".join(words)


def _is_never_a_name(word: str) -> bool:
    from onto_enrich.language.tags import is_common_word
    from onto_enrich.language.wordnet import wordnet

    lemmas = (lemma for synset, _ in wordnet().senses(phrase_key(word)) for lemma in wordnet().lemmas(synset))
    return is_common_word(word.lower()) and word not in lemmas


def _capitalised(word: str) -> str:
    return word[0].upper() + word[1:] if word.islower() and word[0].upper().lower() == word[0] else word


def learn_habits(statements: Statements, wording: Wording, index: OntologyIndex, iri: str, language: str) -> Habits:
    """Take the majority's habits among the file's own classes, or else among those of its modules."""
    naming = class_naming(index.classes.values(), iri)
    added = {subject for subject, predicate, _ in index.unreviewed if predicate == RDFS + "subClassOf"}
    classes = [entity for entity in index.classes.values() if not entity.obsolete and entity.iri not in added]
    models = {
        entity.iri
        for entity in sample(
            [entity for entity in classes if entity.iri.startswith(naming.stem)]
            or [entity for entity in classes if not entity.imported]
            or classes
            or index.classes.values()
        )
    }

    # Using a data or object property to annotate a class would be an illegal pun.
    logical = {link for link, kind in statements.links(RDF + "type") if kind in _LOGICAL_PROPERTIES}

    def used(*predicates: str, otherwise: str = RDFS + "label") -> tuple[str, list[tuple[str, str, str]]]:
        """The predicate that most classes have in the corpus's language, or else the first, with those texts."""
        rows = {
            predicate: [
                row for row in statements.texts(predicate) if row[0] in models and in_language(row[2], language)
            ]
            for predicate in predicates
            if predicate not in logical
        } or {otherwise: []}
        return max(rows.items(), key=lambda item: len({row[0] for row in item[1]}))

    is_obo = naming.namespace == OBO
    label_property, labels = used(RDFS + "label", *LABELS)
    is_labelled = any(row[0] in models for predicate in LABELS for row in statements.texts(predicate))
    exact = [predicate for predicate in wording.synonym_properties if not any(word in predicate for word in _INEXACT)]
    synonym_property, _ = used(OBO_IN_OWL + "hasExactSynonym" if is_obo else SKOS + "altLabel", *exact, *EXACT_SYNONYMS)
    definition_property, definitions = used(
        DEFINITIONS[0 if is_obo else 1], *wording.definition_properties, otherwise=RDFS + "comment"
    )
    # A file may have more comments than definitions, and still keep the two apart.
    if 2 * len((strict := used(*DEFINITIONS))[1]) > len(definitions):
        definition_property = strict[0]
    declared = (kind for subject, kind in statements.links(RDF + "type") if subject in models)
    return Habits(
        class_naming=naming,
        individual_naming=individual_naming(index.individuals.values(), naming, iri),
        label_property=label_property,
        language_tag=_usual_spelling(_commonest((tag for _, _, tag in labels), language if is_labelled else "")),
        label_case=_case([text for _, text, _ in labels]),
        synonym_property=synonym_property,
        definition_property=definition_property,
        class_type=_commonest((kind for kind in declared if kind in (OWL + "Class", RDFS + "Class")), OWL + "Class"),
    )


def _commonest(values: Iterable[str], default: str) -> str:
    counts = Counter(values)
    return max(sorted(counts, reverse=True), key=counts.__getitem__, default=default)


def _usual_spelling(tag: str) -> str:
    """Parsers may fold en-GB to en-gb."""
    return re.sub(r"-[a-z]{2}\b", lambda region: region[0].upper(), tag)


def _case(labels: list[str]) -> Case:
    phrases = [words for label in labels if (words := (label if " " in label else split_identifier(label)).split())]
    first = [words[0].islower() for words in phrases if words[0].islower() or words[0].istitle()]
    later = [w.islower() for words in phrases if words[0].istitle() for w in words[1:] if w not in _SMALL_WORDS]
    if not first:
        return Case.AS_GIVEN
    if 2 * sum(first) >= len(first):
        return Case.LOWER
    return Case.SENTENCE if 2 * sum(later) > len(later) else Case.TITLE
