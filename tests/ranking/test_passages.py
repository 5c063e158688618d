import pytest

from onto_enrich.corpus.mentions import find_names
from onto_enrich.inputs import open_corpus
from onto_enrich.options import Options
from onto_enrich.ranking.passages import passages

NAMES = ["Quorva", "Belmund", "Tarsk", "Orlin"]
SENTENCES = ["Tarsk sells rice.", "Tarsk buys tin.", "Ships sail from Quorva to Belmund.", "It rains in Orlin."]


@pytest.mark.parametrize(("limits", "read"), [((0, 0), []), ((0, 9), [2]), ((2, 9), [2, 3]), ((9, 9), [0, 1, 2, 3])])
def test_beyond_the_fewest_sentences_only_those_that_tell_of_several_names_are_read(limits, read):
    corpus = open_corpus(SENTENCES, Options())
    assert passages(corpus, find_names(corpus, NAMES), *limits)[0] == [SENTENCES[number] for number in read]
