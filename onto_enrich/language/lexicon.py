"""What a dictionary says of single words, as far as names and terms need it."""

from functools import cache, lru_cache

from onto_enrich.language.spelling import phrase_key
from onto_enrich.language.tags import is_common_word
from onto_enrich.language.word_lists import word_list
from onto_enrich.language.wordnet import TOPICS, wordnet


@cache
def given_names() -> frozenset[str]:
    """In lower case, the first names of the people in WordNet."""
    net = wordnet()
    people = (net.instances & (net.topics == TOPICS.index("person"))).nonzero()[0]
    names = (lemma.lower().split() for synset in people.tolist() for lemma in net.lemmas(synset))
    firsts = {words[0] for words in names if len(words) > 1 and words[0].isalpha() and len(words[0]) > 2}
    return frozenset(
        word
        for word in firsts
        if not (is_common_word(word) and is_title(word)) and word not in net.adjectives and word not in net.relational
    ) - {"the"}


@lru_cache(maxsize=1 << 16)
def is_title(word: str) -> bool:
    """Whether a lower-case word names a person's role or rank, as "chairman" and "dr." do."""
    if word.rstrip(".") in word_list("honorifics"):
        return True
    net = wordnet()
    senses = net.senses(phrase_key(word.rpartition("-")[2]))
    roles = (share for synset, share in senses if TOPICS[net.topics[synset]] == "person" and not net.instances[synset])
    return is_common_word(word.rpartition("-")[2]) and word not in net.relational and sum(roles) > 0.55


@lru_cache(maxsize=1 << 16)
def is_demonym(name: str) -> bool:
    """Whether a name is, or is the plural of, an adjective made from another name, as "Swiss" and "Canadians" are."""
    net = wordnet()
    forms = {name, name.removesuffix("s"), name.rpartition(" ")[2], name.rpartition("-")[2]}
    adjective = any(form in net.relational or form in net.adjectives for form in forms if form[:1].isupper())
    return (adjective or (name.rpartition("-")[2].islower() and "-" in name)) and net.instance_share(
        phrase_key(name)
    ) < 0.5
