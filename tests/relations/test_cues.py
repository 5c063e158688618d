import pytest

from tests.relations.worlds import link, written


@pytest.mark.parametrize(
    ("label", "text", "forwards"),
    [
        ("owns", "Acme owns Brio.", True),
        ("owned by", "Acme owns Brio.", False),
        ("isOwnedBy", "Acme is owned by Brio.", True),
        ("owner", "Acme owns Brio.", False),
        ("has owner", "Acme is owned by Brio.", True),
        ("owner of", "Acme owns Brio.", True),
        ("owning company", "Acme owns Brio.", False),
        ("creator (agent)", "Acme created Brio.", False),
        ("subsidiary", "Acme is a subsidiary of Brio.", False),
        ("subsidiary of", "Acme is a unit of Brio.", True),
        ("is part of", "Acme is part of Brio.", True),
        ("has part", "Acme is part of Brio.", False),
        ("supplies", "Acme is a supplier of Brio.", True),
        ("supplier", "Acme supplies Brio.", False),
        ("successor", "Acme was succeeded by Brio.", True),
        ("derivative", "Acme is a derivative of Brio.", False),
        ("competes with", "Acme competes with Brio.", True),
        ("acquired", "Acme bought Brio.", True),
        ("former owner", "Acme is the former owner of Brio.", False),
    ],
)
def test_a_label_gives_the_direction(label, text, forwards):
    expected = f"Acme {label} Brio" if forwards else f"Brio {label} Acme"
    assert written(link("p", label), text) == {expected}


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("founded by", "Acme was founded in Lyon."),
        ("founder", "Acme was founded in Lyon."),
        ("exports to", "France exports from Norway."),
        ("produces", "Acme is France's largest paper producer."),
        ("distributor", "Acme is a distributor in France."),
        ("city", "Lyon is a city in France."),
        ("subsidiary", "Acme said it sold three subsidiaries to Brio."),
        ("owner", "Acme, 15 pct owned by Brio, made a loss."),
    ],
)
def test_the_same_word_in_another_role_states_nothing(label, text):
    assert written(link("p", label), text) == set()


def test_the_closer_of_two_labels_wins():
    world = link("p", "port") + link("q", "largest port")
    assert written(world, "Oslo is the largest port of Norway.") == {"Norway largest port Oslo"}
