from itertools import groupby

from onto_enrich.proposals.order import BATCH, review_order
from tests.proposals.samples import propose, relate


def test_early_questions_reach_every_parent_in_batches():
    proposals = [propose(f"item {n}", "fat") for n in range(200)]
    proposals += [propose(f"{parent} {n}", parent) for parent in ("grain", "spread", "city") for n in range(10)]
    ordered = review_order(proposals)
    assert sorted(ordered, key=proposals.index) == proposals
    turns = [(parent, len(list(run))) for parent, run in groupby(p.object_label for p in ordered[:18])]
    assert {parent for parent, _ in turns} == {"fat", "grain", "spread", "city"}
    assert all(size % BATCH == 0 for _, size in turns)
    assert review_order(proposals[::-1]) == ordered


def test_doubtful_and_varied_ones_come_first_and_reviewed_ones_last():
    shares = {"lard": 0.99, "palm oil": 0.5, "olive oil": 0.52, "suet": 0.6}
    proposals = [propose("ghee", "fat", reviewed=True), *(propose(k, "fat", confidence=v) for k, v in shares.items())]
    assert [p.label for p in review_order(proposals)] == ["palm oil", "suet", "olive oil", "lard", "ghee"]


def test_a_new_parent_is_asked_before_its_children():
    nut = propose("nut butter", "fat", confidence=0.99)
    children = [propose(f"paste {n}", "nut butter", needs=nut) for n in range(9)]
    assert review_order([*children, nut])[0] == nut


def test_relations_and_then_gaps_follow_the_rest():
    proposals = [propose("price", "", confidence=0), relate("Oslo", "Lyon"), propose("lard", "fat", confidence=0.99)]
    assert review_order(proposals) == proposals[::-1]
