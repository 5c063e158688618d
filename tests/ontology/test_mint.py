import pyoxigraph as ox
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.load import load_ontology
from onto_enrich.ontology.mint import mint
from onto_enrich.proposals.records import Alternative, Run, Status
from tests.ontology.reading import EX, OBO, PREFIXES, link, named, new, turtle

RANGES = """Prefix: allocatedto: <http://purl.obolibrary.org/obo/IAO_0000597>
Ontology: <a:ranges>
Annotations: idprefix: "http://purl.obolibrary.org/obo/X_", iddigits: 7
Datatype: idrange:1
    Annotations: allocatedto: "Plants Team"
    EquivalentTo: xsd:integer[> 0000000 , <= 0000009]
Datatype: idrange:2
    Annotations: allocatedto: "Fungi Team"
    EquivalentTo: xsd:integer[>= 100 , < 103]
"""


def subjects(proposals, ontology, **options):
    return [proposal.subject for proposal in mint(proposals, ontology, **options)]


@pytest.mark.parametrize(
    ("existing", "expected"),
    [
        (":RedWine", EX + "WindFarm"),
        (":Wine", EX + "WindFarm"),
        (":redWine", EX + "windFarm"),
        (":red_wine", EX + "wind_farm"),
        (":Red_Wine", EX + "Wind_Farm"),
        (":Red_wine", EX + "Wind_farm"),
        (":red-wine", EX + "wind-farm"),
        (":Boeing747", EX + "WindFarm"),
        ("obo:X_0000041", OBO + "X_0000042"),
        (':Q41 rdfs:label "wine" ;', EX + "Q42"),
    ],
)
def test_the_style_of_the_file_is_followed(existing, expected):
    assert subjects([new("wind farm", "A")], turtle(f"{existing} a owl:Class .")) == [expected]


def test_the_ontologys_own_namespace_beats_a_larger_copied_one():
    copied = "obo:BFO_0000001 a owl:Class . obo:BFO_0000002 a owl:Class ."
    assert subjects([new("a", "A")], turtle(f"obo:x.owl a owl:Ontology . obo:X_0000001 a owl:Class . {copied}")) == [
        OBO + "X_0000002"
    ]
    assert subjects([new("a", "A")], turtle(f"<http://example.org/o> a owl:Ontology . :B a owl:Class . {copied}")) == [
        EX + "A"
    ]


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("<http://x.example/all/X_0000007>", "http://x.example/all/X_0000008"),
        ("<http://x.example/m/red_wine>", "http://x.example/all/wind_farm"),
        ("obo:BFO_0000001", "http://x.example/all/WindFarm"),
    ],
)
def test_a_file_that_only_gathers_modules(tmp_path, module, expected):
    (tmp_path / "m.ttl").write_text(f"{PREFIXES} {module} a owl:Class .")
    (tmp_path / "all.ttl").write_text(f"{PREFIXES} <http://x.example/all/> a owl:Ontology ; owl:imports <m.ttl> .")
    assert subjects([new("wind farm", "A")], load_ontology(tmp_path / "all.ttl")) == [expected]


def test_individuals_have_their_own_namespace():
    ontology = turtle(":City a owl:Class . <http://example.org/data/Cape_Town> a :City .")
    assert subjects([named("New York", "City")], ontology) == ["http://example.org/data/New_York"]


@pytest.mark.parametrize(
    "mention",
    ["obo:X_0000007 owl:deprecated true .", ":a :b obo:X_0000007 .", ':a :b "was X:0000007" .', "# X:0000007"],
)
def test_an_id_is_never_reused_and_accepted_ones_are_contiguous(mention):
    proposals = [new("a", "A"), new("b", "A", status=Status.PENDING), named("c", "A")]
    assert subjects(proposals, turtle(f"obo:X_0000001 a owl:Class . {mention}")) == [
        f"{OBO}X_{n:07}" for n in (8, 10, 9)
    ]


def test_ids_of_a_module_that_is_not_imported_are_avoided(tmp_path):
    (tmp_path / "catalog-v001.xml").write_text('<catalog><uri name="a:b" uri="b.ttl"/></catalog>')
    (tmp_path / "b.ttl").write_text(PREFIXES + "obo:X_0000002 a owl:Class .")
    (tmp_path / "a.ttl").write_text(PREFIXES + "obo:X_0000001 a owl:Class .")
    assert subjects([new("a", "A")], load_ontology(tmp_path / "a.ttl")) == [OBO + "X_0000003"]


def test_awkward_labels():
    labels = ["C", "C++", "C#", "50% w/w", "3D printer", "Ångström", '"quoted" <b>', "風車", "???", "wine"]
    names = ["C", "CPlusPlus", "CSharp", "50PercentWW", "3DPrinter", "Angstrom", "QuotedB", "風車", "Term", "Wine_2"]
    assert subjects([new(label, "A") for label in labels], turtle(":A a owl:Class ; :b :Wine .")) == [
        EX + name for name in names
    ]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=4), unique=True))
def test_any_labels_get_distinct_legal_iris(labels):
    iris = subjects([new(label, "A") for label in labels], turtle(":A a owl:Class ."))
    assert len({ox.NamedNode(iri) for iri in [EX + "A", *iris]}) == len(labels) + 1


def test_spellings_share_an_iri_and_references_follow():
    farm = new("wind farm", "A")
    child = new("offshore wind farm", farm, alternatives=(Alternative(farm.subject, 0.1),))
    _, spelling, child = mint([farm, new("windfarm", "A", subject=farm.subject), child], turtle(":A a owl:Class ."))
    assert spelling.subject == child.object == child.alternatives[0].object == EX + "WindFarm"


def test_a_provisional_iri_is_kept_while_free_and_mended_once_taken():
    ontology = turtle(
        'obo:X_0000001 a owl:Class ; rdfs:label "written" . obo:X_0000002 a owl:Class ; rdfs:label "other" .'
    )
    ids = [f"{OBO}X_{n:07}" for n in range(5)]
    proposals = [
        new("written", "A", subject=ids[1]),
        named("lost", "A", subject=ids[2]),
        named("kept", "A", subject=ids[3]),
    ]
    minted = mint([*proposals, link(ids[2], "p", ids[3])], ontology)
    assert [proposal.subject for proposal in minted] == [ids[1], ids[4], ids[3], ids[4]]
    assert mint(minted, ontology) == minted


def test_two_runs_that_chose_one_iri_are_told_apart():
    runs = [Run(f"a:run{n}", "", "", "") for n in range(3)]
    proposals = [new(label, "A", subject=OBO + "X_0000002", run=run) for label, run in zip("aba", runs, strict=True)]
    assert subjects(proposals, turtle("obo:X_0000001 a owl:Class .")) == [f"{OBO}X_{n:07}" for n in (2, 3, 2)]


def test_id_ranges(tmp_path, caplog):
    (tmp_path / "x-idranges.owl").write_text(RANGES)
    (tmp_path / "x.ttl").write_text(PREFIXES + "obo:X_0000008 a owl:Class . obo:X_0000100 a owl:Class .")
    ontology, proposals = load_ontology(tmp_path / "x.ttl"), [new("a", "A"), new("b", "A")]

    def numbers(owner):
        return [int(iri.removeprefix(OBO + "X_")) for iri in subjects(proposals, ontology, id_range=owner)]

    assert (numbers("plants team"), numbers("Fungi")) == ([9, 1], [101, 102])
    assert numbers(None) == [103, 104] and "--id-range" in caplog.text
    assert len(mint([*proposals, new("c", "A", status=Status.PENDING)], ontology, "Fungi")) == 3
    for owner, message in (("Fungi", "used up"), ("Team", "several ranges"), ("Birds", "Plants Team, Fungi Team")):
        with pytest.raises(OntoEnrichError, match=message):
            mint([*proposals, new("c", "A")], ontology, owner)
    with pytest.raises(OntoEnrichError, match="idranges"):
        mint([], turtle(":A a owl:Class ."), "Fungi")
