"""The page, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from onto_enrich.ontology.load import load_ontology
from onto_enrich.proposals.files import read_proposals
from onto_enrich.proposals.records import Evidence, Kind
from tests.outside import require
from tests.proposals.samples import iri, propose, relate

NUT = propose("nut butter", "fat", confidence=0.5, others=["spread"])
FATS = [NUT, propose("lard", "fat"), propose("suet", "fat", "accepted", 0.9)]
GRAINS = [propose("rye", "grain", confidence=0.7), propose("oat", "grain", confidence=0.8)]


@pytest.fixture(scope="module")
def browser():
    require(chromium := shutil.which("chromium"), "Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


class Reviewer:
    def __init__(self, page, path):
        self.page, self.path = page, path

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.page.wait_for_selector("body[aria-busy=false], dialog[open]")

    def answer(self, key, text):
        self.press(key)
        self.page.locator("dialog :is(input, textarea)").fill(text)
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector("body[aria-busy=false]")

    def asked(self):
        return self.page.inner_text("#claim h1")

    def decided(self):
        return {p.label: p.status for p in read_proposals(self.path) if p.reviewed}

    def write(self):
        self.page.click("#write")
        expect(self.page.locator("dialog")).to_contain_text("The ontology is written")
        return load_ontology(self.path.with_name("food.enriched.ttl")).index


@pytest.fixture
def review(browser, serve, tmp_path):
    """Opens the page. Afterwards, checks that it had no error and asked no other server for anything."""
    page, errors, urls = browser.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.on("request", lambda request: urls.append(request.url))

    def review(proposals, name="p.jsonl"):
        page.goto(serve(proposals, name).url)
        page.wait_for_selector("body[aria-busy=false]")
        return Reviewer(page, tmp_path / name)

    yield review
    page.close()
    assert errors == []
    assert len({url.split("/")[2] for url in urls}) == 1


def test_the_page_shows_the_parent_and_the_reasons(review):
    page = review(FATS + GRAINS).page
    expect(page.locator("#parents .cut")).to_have_text(["fat", "grain"])
    expect(page.locator("#parent")).to_contain_text("An oily food.")
    expect(page.locator("#parent .chips .tag")).to_have_text(["butter"])
    expect(page.locator("#claim")).to_contain_text("50%")
    expect(page.locator("mark")).to_have_text(["nut butter"])
    expect(page.locator(".signal")).to_have_text(["head word+1.50", "similar classes−0.25"])
    expect(page.locator(".other")).to_have_text(["1spread10%"])


def test_keys_in_a_rush_accept_skip_reject_and_undo(review):
    me = review(FATS + GRAINS)
    me.press("a", "s", "r", "x")
    assert me.decided() == {"nut butter": "accepted", "suet": "rejected", "rye": "rejected-term"}
    me.press("u")
    assert (me.asked(), me.decided()) == ("rye", {"nut butter": "accepted", "suet": "rejected"})
    me.page.reload()
    expect(me.page.locator("#tally")).to_have_text("2 of 5 reviewed")


@pytest.mark.parametrize("name", ["p.jsonl", "p.tsv"])
def test_every_edit_reaches_the_ontology(review, name):
    me = review([*FATS, propose("Oslo", "", confidence=1), propose("tahini", "", confidence=1)], name)
    me.answer("e", "seed paste")
    me.page.click("text=Use as definition")
    expect(me.page.locator("textarea")).to_have_value("We sell nut butter by the kilo.")
    me.press("Enter")
    expect(me.page.locator("#reasons")).to_contain_text("Definition")
    me.press("1")
    me.answer("y", "butter")
    me.page.select_option("#show", "gaps")
    me.page.click("#rows >> text=Oslo")
    me.press("i")
    me.answer("p", "cit")
    me.answer("a", "seed")
    index = me.write()
    paste = index.classes[iri("seed paste")]
    assert (paste.parents, paste.definition) == ((iri("spread"),), "We sell nut butter by the kilo.")
    assert index.classes[iri("butter")].synonyms == ("lard",)
    assert index.individuals[iri("Oslo")].parents == (iri("city"),)
    assert index.classes[iri("tahini")].parents == (paste.iri,)
    assert {subject for subject, *_ in index.unreviewed} == {iri("suet")}


def test_a_group_is_decided_and_undone_as_one_within_the_filter(review):
    me = review(FATS + GRAINS)
    me.press("a", "Shift+R")
    assert me.decided() == {"nut butter": "accepted", "lard": "rejected", "suet": "rejected"}
    me.press("u")
    me.page.fill("#filter", "GRAIN oa")
    me.page.click("text=Accept all")
    me.press()
    assert me.decided() == {"nut butter": "accepted", "oat": "accepted"}


def test_a_change_can_be_reset_after_a_reload(review):
    me = review([NUT])
    me.press("1")
    me.page.reload()
    expect(me.page.locator("#reasons")).to_contain_text("Proposed as the class “nut butter” under fat.")
    me.press("0")
    assert read_proposals(me.path) == [NUT]


def test_what_waits_for_a_rejected_entity_is_shown_and_left_out(review):
    oslo = propose("Oslo", "city", kind=Kind.INDIVIDUAL)
    me = review([relate("Oslo", "Lyon", "accepted", oslo), oslo])
    me.press("r")
    expect(me.page.locator("#claim")).to_contain_text("trades with LyonIt is written only if “Oslo” is accepted too.")
    expect(me.page.locator("#parents .cut")).to_have_text(["city", "→ trades with"])
    assert me.write().facts == ()
    expect(me.page.locator("dialog li")).to_have_text(['Oslo: needs "Oslo", which is not accepted'])


def test_markup_in_documents_stays_text(review):
    text = "<img src=x onerror=alert(1)> &amp; <b>bold</b>"
    me = review([propose(text, "fat", evidence=(Evidence(text, 0, 9, text),), note=text, signals={text: 1})])
    assert me.asked() == me.page.inner_text("blockquote") == text
    assert me.page.locator("img").count() == 0


def test_only_the_lines_in_sight_are_drawn(review):
    me = review([propose(f"oil {n}", "fat") for n in range(10_000)])
    me.press("a")
    assert me.page.locator("#rows .line").count() < 60
    expect(me.page.locator("#tally")).to_have_text("1 of 10,000 reviewed")


def test_an_empty_file_says_so(review):
    me = review([])
    me.press("a", "j", "s", "Shift+A", "u")
    expect(me.page.locator("#claim")).to_contain_text("The file lists no proposals.")
