"""Restrictions between classes, from sentences about a whole kind: "a rotor has blades"."""

import re
from dataclasses import replace

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions, find_mentions
from onto_enrich.language.tags import BREAK, PROPER
from onto_enrich.ontology.assertions import RelationCheck
from onto_enrich.proposals.records import Kind, Proposal
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.relations.cues import Cue, noun_cue
from onto_enrich.relations.ends import entity_mentions
from onto_enrich.relations.links import Link, find_links
from onto_enrich.relations.mood import Mood
from onto_enrich.relations.properties import Senses, Triple
from onto_enrich.relations.statements import quotes, statement
from onto_enrich.relations.words import listed

_HAS_PART = re.compile(
    r"(has|have|contains?|comprises?|consists? of|(is|are) (composed|made up) of)( \d+| two| three| four)?"
)
# No sentence proves that every member of a class is so, however many say it.
_CEILING, _ONE_SENTENCE = 0.65, 0.6


def propose_restrictions(knowledge: Knowledge, senses: Senses, check: RelationCheck) -> list[Proposal]:
    """`SubClassOf(A, p some B)` where a sentence about A in general states the label of p. All are pending."""
    corpus, hierarchy = knowledge.corpus, check.hierarchy
    classes = [entity for entity in knowledge.ontology.classes.values() if not entity.obsolete]
    mentions = entity_mentions(corpus, classes, find_mentions)
    mentions, openers = _in_general_sentences(corpus, mentions)
    held: dict[str, list[tuple[str, str]]] = {}
    for subject, predicate, filler in knowledge.ontology.restrictions:
        held.setdefault(subject, []).append((predicate, filler))

    def is_news(subject: str, predicate: str, filler: str) -> bool:
        """Whether it is neither a matter of is-a nor implied by a restriction that the class has or inherits."""
        above = hierarchy.above(subject)
        return (
            filler not in above
            and subject not in hierarchy.above(filler)
            and not any(
                filler in hierarchy.above(other)
                and (knowledge.ontology.properties[predicate], False) in check.implied(link)
                for iri in above
                for link, other in held.get(iri, ())
            )
        )

    def fits(subject: str, predicate: str, filler: str) -> bool:
        ends = zip((subject, filler), check.demands(predicate), strict=True)
        return all(not hierarchy.above(iri).isdisjoint(choices) for iri, demands in ends for choices in demands)

    found: dict[Triple, list[Link]] = {}
    for link in find_links(corpus, mentions, lambda phrase, noun: False):
        # A general statement is in the present tense, and "tools and related products" is none.
        past = len(link.words) == 1 and link.words[0].endswith("ed")
        if link.start in openers and link.whole and link.mood is Mood.ASSERTED and not past:
            one, other = (link.second, link.first) if link.swapped else (link.first, link.second)
            stated = senses.stated(link.cues + _part_cues(link))
            # "Some" does not turn round: that rotors have blades does not make every blade part of a rotor.
            triples = (
                (classes[one].iri, predicate, classes[other].iri)
                for sense in sorted(stated, key=lambda sense: -stated[sense])
                for predicate in senses.running(sense ^ link.swapped)
            )
            if (triple := next((triple for triple in triples if fits(*triple)), None)) and is_news(*triple):
                found.setdefault(triple, []).append(link)
    proposals = [
        replace(
            statement(knowledge, Kind.RESTRICTION, triple, _CEILING * (1 - (1 - _ONE_SENTENCE) ** len(links))),
            evidence=quotes(corpus, links),
            method="property label",
            signals={"sentences": len(links)},
            note="a sentence cannot show that this holds for every member of the class",
        )
        for triple, links in found.items()
    ]
    return sorted(proposals, key=lambda proposal: (-proposal.confidence, proposal.id))


def _part_cues(link: Link) -> tuple[Cue, ...]:
    return (noun_cue(("part",), link.swapped),) if _HAS_PART.fullmatch(" ".join(link.words)) else ()


def _in_general_sentences(corpus: CorpusIndex, mentions: Mentions) -> tuple[Mentions, set[int]]:
    """The mentions in sentences that open with a class, bare or after an article, and where those classes start."""
    opens = corpus.tags[mentions.first - 1] == BREAK
    article = corpus.where(listed("generic").__contains__)[mentions.first - 1] & (
        corpus.tags[mentions.first - 2] == BREAK
    )
    general = opens | article
    named = (corpus.tags[mentions.last - 1] == PROPER) & ~general
    kept = np.isin(corpus.sentence[mentions.first], corpus.sentence[mentions.first[general]]) & ~named
    return mentions.only(kept), set(mentions.first[general].tolist())
