"""What single sentences assert, with only the labels of the properties to go by."""

import pytest

from tests.relations.worlds import OWNS, link, written

WORLD = (
    OWNS
    + link("bought", "bought", "Company", "Company")
    + link("chairman", "chairman", "Company", "Person")
    + link("birthPlace", "birth place", "Person", "City")
    + link("seat", "headquartered in", "Company", "City")
    + link("locatedIn", "located in", "City", "Country")
)


@pytest.mark.parametrize(
    "text",
    [
        "Acme owns Brio.",
        "Brio is owned by Acme.",
        "Brio, which is wholly owned by Acme, makes tools.",
        "Brio, a toolmaker owned by Acme, made a loss.",
        "Acme is the owner of Brio.",
        "The owner of Brio is Acme.",
        "Brio's owner, Acme, made a loss.",
        "Acme is Brio's owner.",
        "Acme, a large firm, owns Brio.",
        "Acme (a large firm) also owns the toolmaker Brio.",
        "Acme is a firm that owns Brio.",
        "Acme said it owns Brio.",
        "Acme makes tools. It owns Brio.",
        "Acme makes tools and owns Brio.",
        "Corvex said that Acme owns Brio.",
        "Corvex did not buy Acme, which owns Brio.",
        "Acme owns Brio but not Corvex.",
        "Acme Inc owns Brio Ltd.",
    ],
)
def test_wordings_of_one_fact(text):
    assert written(WORLD, text) == {"Acme owns Brio"}


@pytest.mark.parametrize(
    "text",
    [
        "Acme did not buy Brio.",
        "Acme didn't buy Brio.",
        "Acme never bought Brio.",
        "Acme no longer owns Brio.",
        "Brio was not bought by Acme.",
        "Acme is not the owner of Brio.",
        "The owner of Brio is not Acme.",
        "Neither Acme nor Corvex owns Brio.",
        "Acme owns neither Brio nor Corvex.",
        "Acme may buy Brio.",
        "Acme will buy Brio.",
        "Acme could have bought Brio.",
        "Brio might be bought by Acme.",
        "Acme plans to buy Brio.",
        "Acme failed to buy Brio.",
        "Acme is considering buying Brio.",
        "Acme almost bought Brio.",
        "Acme allegedly bought Brio.",
        "Acme may raise cash and buy Brio.",
        "Acme denied that it bought Brio.",
        "It is not true that Acme bought Brio.",
        "Analysts doubt that Acme owns Brio.",
        "If Acme buys Brio, prices will rise.",
        "Prices will rise when Acme buys Brio.",
        "Has Acme bought Brio?",
        "Nobody knows whether Acme owns Brio.",
        "Acme owns Brio or Corvex.",
        "Acme formerly owned Brio.",
        "Acme used to own Brio.",
        "Ada is the former chairman of Acme.",
        "Ada is the vice chairman of Acme.",
        "The former Acme chairman Ada spoke.",
        "Acme bought Brio shares.",
        "Acme bought Brio's factory.",
        "Acme bought tools from Brio.",
        "Acme's rival bought Brio.",
        "A rival of Acme bought Brio.",
        "A rival of Acme is headquartered in Lyon.",
        "Acme shareholders bought Brio.",
        "Acme bought tools, Brio said.",
        "Acme is seeking its chairman, Ada said.",
        "Acme and Brio met in Lyon.",
        "Acme is a firm. Its rival is based in Lyon.",
        "Lyon is located in turkey.",
        "It is a Brio, Corvex, mill owned by Acme.",
        "They toured Lyon, gas fields in France and mines.",
    ],
)
def test_sentences_that_assert_nothing(text):
    assert written(WORLD, text) == set()


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Acme bought Brio in May.", ["Acme bought Brio"]),
        ("Brio was acquired by Acme.", ["Acme bought Brio"]),
        ("Acme owns Brio, Corvex and Dynar.", ["Acme owns Brio", "Acme owns Corvex", "Acme owns Dynar"]),
        ("Acme and Brio are based in Lyon.", ["Acme headquartered in Lyon", "Brio headquartered in Lyon"]),
        ("Acme owns Brio and Corvex owns Dynar.", ["Acme owns Brio", "Corvex owns Dynar"]),
        ("Acme owns Brio and is based in Lyon.", ["Acme owns Brio", "Acme headquartered in Lyon"]),
        ("Acme, which owns Brio, is based in Lyon.", ["Acme owns Brio", "Acme headquartered in Lyon"]),
        ("Acme owns Brio, which is based in Lyon.", ["Acme owns Brio", "Brio headquartered in Lyon"]),
        ("Acme has its headquarters in Lyon.", ["Acme headquartered in Lyon"]),
        ("Acme chairman Ada was born in Oslo.", ["Acme chairman Ada", "Ada birth place Oslo"]),
        ("Ada, the chairman of Acme, and Boris met.", ["Acme chairman Ada"]),
        ("Born in Oslo, Ada studied law.", ["Ada birth place Oslo"]),
        ("Oslo is the birthplace of Ada.", ["Ada birth place Oslo"]),
        ("Oslo is where Ada was born.", ["Ada birth place Oslo"]),
        ("Lyon is a city in France.", ["Lyon located in France"]),
    ],
)
def test_each_wording_goes_to_its_own_subject(text, facts):
    assert written(WORLD, text) == set(facts)
