import pytest

from onto_enrich.language.lexicon import is_demonym, is_title
from onto_enrich.language.wordnet import wordnet


def test_barley_is_a_grain():
    net = wordnet()
    above = {lemma for sense, _ in net.senses("barley") for up in net.parents(sense) for lemma in net.lemmas(up)}
    assert "grain" in above


def test_the_senses_of_a_noun_share_its_uses():
    shares = [share for _, share in wordnet().senses("bank")]
    assert len(shares) > 5 and sum(shares) == pytest.approx(1) and shares[0] == max(shares)
    assert wordnet().senses("quorva") == []


def test_instances_are_told_from_kinds():
    assert wordnet().instance_share("peru") == 1 and wordnet().instance_share("barley") == 0


def test_demonyms_and_titles():
    assert list(filter(is_demonym, ["Swiss", "Canadians", "Switzerland", "Cargill"])) == ["Swiss", "Canadians"]
    assert list(filter(is_title, ["chairman", "dr.", "wheat", "reagan"])) == ["chairman", "dr."]
