"""The part of a large ontology that is worth comparing with some phrases."""

from collections import Counter
from collections.abc import Sequence

from onto_enrich.corpus.mentions import Mentions
from onto_enrich.corpus.patterns import best_mentions, promising
from onto_enrich.language.spelling import key_words
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.taxonomy import Taxonomy

MOST_CLASSES = 10_000
_SENTENCES = 3


def taxonomy_for(knowledge: Knowledge, labels: Sequence[str], mentions: Mentions) -> Taxonomy:
    """All classes that are not obsolete; of too many, those that the phrases and their sentences name."""
    ontology, corpus, whole = knowledge.ontology, knowledge.corpus, knowledge.taxonomy
    if len(whole) <= MOST_CLASSES:
        return whole
    sample = mentions.only(best_mentions(corpus, mentions, _SENTENCES))
    texts = [(key_words(label), 16) for label in labels]
    for first, rating in zip(sample.first.tolist(), promising(corpus, sample).tolist(), strict=True):
        texts.append((corpus.key(*corpus.sentence_span(first)).split(), rating**2))
    wanted = Counter[int]()
    for words, weight in texts:
        for start, end, _ in whole.named_in(words):
            for named in whole.endings(words[start:end]):
                wanted.update(dict.fromkeys(named, weight))
    wanted.update(
        whole.numbered(parent for entity in knowledge.curated.individuals.values() for parent in entity.parents)
    )
    kept = {0}
    for number, _ in wanted.most_common():
        kept.update([number, *whole.numbered(ontology.ancestors(whole.classes[number].iri))])
        if len(kept) >= MOST_CLASSES:
            break
    return Taxonomy([whole.classes[number] for number in sorted(kept)], whole.added)
