"""The things that may be added, each with all its spellings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from onto_enrich.corpus.aliases import abbreviations, main_forms, shortenings, spelling_key, without_legal_form
from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions, find_names
from onto_enrich.language.spelling import phrase_key
from onto_enrich.language.tags import is_common_word
from onto_enrich.language.word_lists import is_legal_form
from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.choices import Weights, yes_or_no
from onto_enrich.ranking.knowledge import Knowledge

_OFTEN = 10  # mentions


@dataclass(frozen=True, eq=False)
class Candidates:
    kind: Kind
    spellings: Sequence[tuple[str, ...]]
    """The label of each, then its synonyms."""
    mentions: Mentions
    traits: Mapping[str, np.ndarray] | None = None
    """The signals for whether each is worth having; None if the user has vouched for them."""
    is_crowd: bool = False
    """Whether they are among so many that they teach each other enough, and costly signals gain little."""

    def __len__(self) -> int:
        return len(self.spellings)

    @property
    def labels(self) -> list[str]:
        return [spellings[0] for spellings in self.spellings]

    @property
    def gists(self) -> list[str]:
        """The labels, for the model to read. In a crowd, seldom named companies share one: "Mining Corp"."""
        seldom = (self.mentions.counts < _OFTEN) & self.is_crowd
        return [_generic(label) if rare else label for label, rare in zip(self.labels, seldom.tolist(), strict=True)]

    def of(self, rows: np.ndarray) -> Candidates:
        traits = self.traits and {name: values[rows] for name, values in self.traits.items()}
        return replace(
            self,
            spellings=[self.spellings[row] for row in rows.tolist()],
            mentions=self.mentions.of(rows),
            traits=traits,
        )

    def worth(self, weights: Mapping[str, Weights]) -> np.ndarray:
        """The probability that each is a kind, or a name, that an ontology could want."""
        if self.traits is None:
            return np.ones(len(self))
        return yes_or_no(self.traits).probabilities(weights[f"{self.kind} worth"])[:, 0]


def _generic(name: str) -> str:
    """A company's name without the words that only it has."""
    if without_legal_form(name) == name:
        return name
    return " ".join(word for word in name.split() if is_common_word(word.lower()) or is_legal_form(word.lower()))


def grouped(
    kind: Kind, corpus: CorpusIndex, labels: Sequence[str], mentions: Mentions, meant: dict[int, int]
) -> tuple[Candidates, np.ndarray]:
    """One candidate for each thing, and the phrase that is its label."""
    main = main_forms(corpus, labels, mentions, meant)
    members: dict[int, list[str]] = {row: [labels[row]] for row in sorted(set(main))}
    for row, label in enumerate(labels):
        if main[row] != row and label not in members[main[row]]:
            members[main[row]].append(label)
    rows, numbers = np.unique(np.array(main, int), return_inverse=True)
    return Candidates(kind, list(map(tuple, members.values())), mentions.renumbered(numbers, len(rows))), rows


def lacking(candidates: Candidates, ontology: OntologyIndex) -> tuple[Candidates, np.ndarray]:
    """The candidates that an ontology lacks, with the spellings that it lacks, and their rows."""
    spellings = list(map(novel(candidates.kind, ontology), candidates.spellings))
    rows = np.flatnonzero(list(map(bool, spellings)))
    return replace(candidates, spellings=spellings).of(rows), rows


def novel(kind: Kind, ontology: OntologyIndex) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """From a thing's spellings to those that the ontology lacks; to none if it has the thing."""
    known = {key.replace(" ", "") for key in ontology.known}
    names = (name for entity in ontology.individuals.values() for name in (entity.label, *entity.synonyms))
    companies = {spelling_key(bare) for name in names if (bare := without_legal_form(name)) != name}

    def unknown(spellings: Sequence[str]) -> tuple[str, ...]:
        label = spellings[0]
        had = [spelling for spelling in spellings if spelling_key(spelling) in known]
        # An acronym or a surname that the ontology knows may well be something else's.
        if any(" " in spelling or spelling in (label, without_legal_form(label)) for spelling in had):
            return ()
        if kind is Kind.INDIVIDUAL and spelling_key(label) in companies:
            return ()
        return tuple(spelling for spelling in spellings if spelling not in had)

    return unknown


def with_abbreviations(candidates: Candidates, knowledge: Knowledge) -> Candidates:
    """Add the short forms that the corpus gives in brackets."""
    spellings = list(candidates.spellings)
    taken = {phrase_key(spelling) for each in spellings for spelling in each}
    for row, short in abbreviations(knowledge.corpus, candidates.labels, candidates.mentions).items():
        if (key := phrase_key(short)) not in taken and key not in knowledge.curated.known:
            spellings[row] += (short,)
            taken.add(key)
    return replace(candidates, spellings=spellings)


def vouched(kind: Kind, knowledge: Knowledge, phrases: Sequence[str]) -> Candidates:
    """The phrases that the user gave, less those that the ontology knows."""
    labels = [phrase for phrase in dict.fromkeys(phrases) if phrase_key(phrase) not in knowledge.ontology.known]
    mentions = find_names(knowledge.corpus, labels)
    meant = shortenings(knowledge.corpus, labels, mentions)[0] if kind is Kind.INDIVIDUAL else {}
    return lacking(grouped(kind, knowledge.corpus, labels, mentions, meant)[0], knowledge.ontology)[0]
