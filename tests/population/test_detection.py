import pytest

from onto_enrich import populate
from onto_enrich.population.detection import detect_names
from tests.market import CLASSES, indexed, ontology

NAMES = {
    "Rates were cut by the Bank of Japan on the same day.": {"Bank of Japan"},
    "Trade between Japan and Korea has grown.": {"Japan", "Korea"},
    "They trade with Peru, Chile and South Korea.": {"Peru", "Chile", "South Korea"},
    "It was said by Finance Minister Kiichi Miyazawa in a speech.": {"Kiichi Miyazawa"},
    "They met President Reagan at noon.": {"Reagan"},
    "They asked Dr. Maria Keller about it.": {"Maria Keller"},
    "They spoke to John Smith of Toyota about it.": {"John Smith", "Toyota"},
    "It was filed with the Securities and Exchange Commission in time.": {"Securities and Exchange Commission"},
    "They bought Southmark Corp and Acme Inc for cash.": {"Southmark Corp", "Acme Inc"},
    "The ship sailed from Rio de Janeiro at dawn.": {"Rio de Janeiro"},
    "General Motors said that sales had fallen.": {"General Motors"},
    "South Africa ships coal. Northern Ireland buys it. Distant Peru does not.": {
        "South Africa",
        "Northern Ireland",
        "Peru",
    },
    "The mine lies near São Paulo and is very deep.": {"São Paulo"},
    "It won seats in 1998 Irish general elections and lost them later.": {"1998 Irish general elections"},
    "They met at the 33rd Academy Awards and at the 1948 Summer Olympics.": {
        "33rd Academy Awards",
        "1948 Summer Olympics",
    },
    "She sang at the Eurovision Song Contest 2019 with her band.": {"Eurovision Song Contest 2019"},
    "They said that in 1987 Brazil had sold more coffee.": {"Brazil"},
    "They like two films, Midnight in Quorva, and Vertigo.": {"Midnight in Quorva", "Vertigo"},
    "It has two sites, Hebrew University in Jerusalem, and another.": {"Hebrew University", "Jerusalem"},
    "They compared it with other methods, Support vector machines, and found no gain.": {"Support vector machines"},
    "They bought Petrolia S.A. and Acme Inc for cash.": {"Petrolia S.A.", "Acme Inc"},
    "It sold shares to Quorva and Forbes Group Inc for cash.": {"Quorva and Forbes Group Inc"},
    "It was agreed between Peru and Acme Mining Inc at last.": {"Peru", "Acme Mining Inc"},
    "They bought Quorva Mattress Co of Michigan Inc for cash.": {"Quorva Mattress Co of Michigan Inc"},
    "Affiliated Publications Inc said that sales had fallen.": {"Affiliated Publications Inc"},
    "Troubled Quorva Corp said that sales had fallen.": {"Quorva Corp"},
    "In March Ecuador sold oil to May Department Stores for cash.": {"Ecuador", "May Department Stores"},
    "Yesterday Quorva said that it would pay by July One at the latest.": {"Quorva"},
    "Prices fell in April and rose again on Monday.": set(),
    "The talks ended on Friday, January 5, without a deal.": set(),
    "It is a London-based firm with few clients.": set(),
    "Farmers sold the crop. Prices fell. However, I kept mine.": set(),
    "COCOA PRICES FALL SHARPLY\n\nThe harvest in Ghana was large.": {"Ghana"},
    "Cocoa Prices Fall After Large Harvest\n\nThe harvest in Ghana was large.": {"Ghana"},
}


@pytest.mark.parametrize("text", NAMES)
def test_the_names_of_a_text(text):
    assert set(detect_names(indexed(text)).labels) == NAMES[text]


def test_a_name_goes_by_its_commonest_spelling():
    names = detect_names(indexed("They went to Sao Paulo by bus. They left São Paulo by air. They like São Paulo."))
    assert (names.labels, names.mentions.counts.tolist()) == (["São Paulo"], [3])


def test_dates_demonyms_and_headings_are_never_written():
    texts = [
        f"Introduction\n\nIn April the Swiss traders {verb} wheat to the Canadians. See Table 2 for the totals. "
        f"Peru is a country that {verb} zinc to Japanese mills on Monday."
        for verb in ("sold", "sent", "offered", "shipped")
    ]
    written = populate(ontology(CLASSES | {"person": "", "event": ""}), texts)
    assert [proposal.label for proposal in written] == ["Peru"]
