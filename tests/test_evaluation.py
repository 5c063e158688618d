import re
from xml.etree import ElementTree

import pytest

from onto_enrich import evaluate, grow
from onto_enrich.cli.main import run
from onto_enrich.ranking.scores import Outcome, Score
from tests.market import CLASSES, TEXTS, laid_out, ontology, turtle

MEMBERS = {
    "country": "Peru Chile Canada Norway Kenya Japan Egypt France India Spain Italy Ghana",
    "city": "Paris Hamburg Lima Oslo Nairobi Tokyo Cairo Madrid Rome Vienna Chicago Toronto",
    "river": "Nile Rhine Danube Thames Volga Ganges Seine Elbe Mekong Yangtze Loire Tiber",
}
TYPES = {name: kind for kind, names in MEMBERS.items() for name in names.split()}
FACTS = [f"{name} is a {kind} that many people visit." for name, kind in TYPES.items()]


def test_the_figures_of_a_score():
    exact, vague, wrong = (
        Outcome(0.95, True, True, True),
        Outcome(0.95, True, False, False),
        Outcome(0.55, *[False] * 3),
    )
    score = Score(8, [exact, exact, vague, wrong])
    assert (score.precision, score.coverage, score.exact) == (3 / 4, 2 / 8, 2 / 8)
    assert score.calibration_error == pytest.approx(3 / 4 * 0.05 + 1 / 4 * 0.55)


def test_plainly_stated_types_are_recovered():
    _, individuals = evaluate(ontology(individuals=TYPES), FACTS, min_confidence=0.65)
    assert (individuals.hidden, individuals.mentioned) == (36, 36) and individuals.accuracy > 0.9
    written = [len(score.outcomes) for _, score in sorted(individuals.scores.items())]
    assert 0.65 in individuals.scores and written[0] == 36 and written == sorted(written, reverse=True)


def test_what_is_hidden_does_not_leak():
    """Types that were dealt out in turn cannot be recovered much better than by chance."""
    dealt = {name: list(MEMBERS)[at % 3] for at, name in enumerate(TYPES)}
    assert evaluate(ontology(individuals=dealt), FACTS)[1].accuracy < 0.55


def test_hidden_classes_are_recovered():
    kinds = ["brown", "wild", "white", "red", "black", "winter", "organic", "hybrid"]
    leaves = {f"{kind} {crop}": crop for kind in kinds for crop in ("rice", "wheat", "coal")}
    classes, _ = evaluate(ontology(CLASSES | leaves), TEXTS)
    assert classes.hidden >= 24 and classes.accuracy > 0.7


def test_unreviewed_additions_are_not_taken_for_the_truth(tmp_path):
    result = grow(ontology(), FACTS, terms=[], names=list(TYPES), min_confidence=0)
    assert len(result) == 35
    assert evaluate(result.save(tmp_path / "grown.ttl")[0], FACTS)[1].hidden == 4


def test_the_command_prints_a_table_and_draws_the_curve(tmp_path, capsys):
    (tmp_path / "places.ttl").write_text(turtle(individuals=TYPES))
    (tmp_path / "facts.txt").write_text(" ".join(FACTS))
    arguments = [tmp_path / "places.ttl", tmp_path / "facts.txt", "--plot", tmp_path / "curve.svg"]
    assert run(["evaluate", *map(str, arguments)]) == 0
    out = capsys.readouterr().out
    assert "Hid 36 individuals" in out and re.search(r"0\.00\W+36\W+[01]\.\d\d", out)
    assert "individuals" in "".join(ElementTree.parse(tmp_path / "curve.svg").getroot().itertext())


def test_too_little_to_measure(tmp_path, capsys):
    assert run(["evaluate", *map(str, laid_out(tmp_path)), "--plot", str(tmp_path / "curve.svg")]) == 0
    out, err = capsys.readouterr()
    assert "Too few classes" in out and "Too few individuals" in out and "Accuracy" not in out
    assert "was not written" in err and not (tmp_path / "curve.svg").exists()


def test_an_ontology_with_nothing_to_hide():
    assert [(each.hidden, each.accuracy) for each in evaluate(ontology({"metal": ""}, {}), TEXTS)] == [(0, None)] * 2
