"""Detected names, with the signals that tell them from dates, adjectives, headings and fragments."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from onto_enrich.corpus.aliases import shortenings, without_legal_form
from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.usage import usage
from onto_enrich.language.lexicon import given_names, is_demonym, is_title
from onto_enrich.language.spelling import key_words
from onto_enrich.language.tags import ADJECTIVE, NOUN, PROPER, is_common_word, word_tag
from onto_enrich.language.word_lists import is_legal_form, word_list
from onto_enrich.language.wordnet import wordnet
from onto_enrich.population.detection import detect_names
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import Candidates, grouped, lacking
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.matrices import columns
from onto_enrich.ranking.profiles import head_words


def name_candidates(knowledge: Knowledge) -> Candidates:
    return lacking(_detected(knowledge.corpus), knowledge.curated)[0]


@lru_cache(maxsize=1)
def _detected(corpus: CorpusIndex) -> Candidates:
    names = detect_names(corpus)
    meant, explained = shortenings(corpus, names.labels, names.mentions)
    found, rows = grouped(Kind.INDIVIDUAL, corpus, names.labels, names.mentions, meant)
    lower_case = _lower_case_shares(corpus)
    traits = columns(_form("A", {}), (_form(label, lower_case) for label in found.labels))
    traits |= usage(corpus, names.mentions.of(rows))
    traits["whole: not short for several names"] = -explained[rows]
    before, earlier = names.mentions.first - 1, names.mentions.first - 2
    severed = corpus.where(lambda word: word in ("and", "&", "/"))[before] & (corpus.tags[earlier] == PROPER)
    traits["whole: not the end of a longer name"] = -names.mentions.share(severed)[rows] * [
        len(label.split()) < 3 for label in found.labels
    ]
    traits["has a short form"] = np.array([len(spellings) > 1 for spellings in found.spellings])
    spellings = [
        (label, *(other for other in others if not (other.istitle() and is_common_word(other.lower()))))
        for label, *others in found.spellings
    ]
    return replace(found, spellings=spellings, traits=traits)


def _lower_case_shares(corpus: CorpusIndex) -> dict[str, float]:
    uses = np.bincount(corpus.tokens[~corpus.heading[corpus.sentence]], minlength=len(corpus.forms)).tolist()
    totals: dict[str, int] = {}
    for word, count in zip(corpus.lowered, uses, strict=True):
        totals[word] = totals.get(word, 0) + count
    return {
        form: count / totals[form] for form, count in zip(corpus.forms, uses, strict=True) if count and form in totals
    }


def _form(label: str, lower_case: dict[str, float]) -> dict[str, float]:
    words, keys = label.lower().split(), key_words(label)
    common = [is_common_word(word) for word in words]
    single, head = len(words) == 1, head_words(words)[-1]
    legal_form, proper = is_legal_form(words[-1]), without_legal_form(label).lower().split()
    senses = wordnet().senses(key := " ".join(keys))
    listed = wordnet().instance_share(key) if senses else 0
    person = not single and words[0] in given_names() and not legal_form
    return {
        "a full name: of a company": legal_form and not single,
        "a full name: more than its legal form": -(legal_form and len(proper) == 1)
        * (common[0] + 3 * is_legal_form(proper[0])),
        "a full name: of a person": person,
        "a full name: in the dictionary": listed,
        "a full name: not one word": not single,
        "a full name: not a bare given name": -(single and words[0] in given_names()),
        "a name: not a common word": -(single and common[0]) * (1 - listed),
        "a name: not only common words": -(all(common) and not legal_form and not person) * (1 - listed),
        "a name: not seen in lower case": -min(lower_case.get(word, 0) for word in words),
        "a name: not an adjective": -is_demonym(label),
        "a name: not a date": -(not word_list("calendar").isdisjoint(keys)),
        "a name: not a title": -(is_title(head) and not person) * (1 - listed),
        "a name: not a kind": -bool(senses) * (1 - listed),
        "a name: not a code": -(label.isupper() and single) * (1 - listed),
        "a name: not a symbol": -(sum(map(str.isalpha, label)) < 3),
        "a name: no digits": -(any(map(str.isdigit, label)) and len(words) < 3),
        "a name: no word in capitals": -(
            not single and any(word.isupper() and len(word) > 3 for word in label.split())
        ),
        "whole: starts well": -(common[0] and word_tag(words[0]) not in (NOUN, ADJECTIVE) and words[0] != "the"),
        "whole: no origin in front": -(len(words) > 1 and is_demonym(label.split()[0]) and not listed),
        "whole: ends well": -(label.endswith(".") and not legal_form and not listed),
        "whole: one name": -("and" in words),
        "whole: no capitalised link": -any(word in ("And", "Or", "To", "By", "Mr.") for word in label.split()),
        "whole: not just a country's": -("." in words[0][:-1] and len(words) == 2 and common[1]),
        "whole: does not end in an initial": -(len(words[-1].rstrip(".")) == 1),
        "whole: not a plural noun": -(
            common[-1] and words[-1].endswith("s") and not legal_form and not person and not listed
        ),
        "whole: no hyphen in a single word": -(single and "-" in label and not listed),
        "whole: not too long": -max(len(words) - 4, 0) / 2,
    }
