from dataclasses import replace

from onto_enrich.proposals.records import Status
from onto_enrich.proposals.requirements import settle_requirements
from tests.proposals.samples import propose


def test_a_rejected_parent_sends_a_long_chain_back_to_pending():
    chain = [propose("kind 0", "food", "rejected")]
    for depth in range(1, 3000):
        chain.append(propose(f"kind {depth}", chain[-1].label, "accepted", needs=chain[-1]))
    other = propose("rye", "food", "accepted")
    *children, parent, unrelated = settle_requirements([*reversed(chain), other])
    assert {child.status for child in children} == {Status.PENDING}
    assert children[-1].note == 'needs "kind 0", which is not accepted'
    assert (parent, unrelated) == (chain[0], other)


def test_one_accepted_spelling_meets_the_need():
    parent = propose("nut butter", "fat", "accepted")
    proposals = [
        replace(parent, status=Status.PENDING),
        parent,
        propose("tahini", "nut butter", "accepted", needs=parent),
    ]
    assert settle_requirements(proposals) == proposals


def test_a_deleted_requirement_is_not_met_and_a_rejection_stays():
    gone = propose("nut butter", "fat")
    children = [propose("tahini", "nut butter", status, needs=gone) for status in ("accepted", "rejected")]
    assert [child.status for child in settle_requirements(children)] == [Status.PENDING, Status.REJECTED]
