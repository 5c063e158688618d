import difflib
import json
from dataclasses import replace

import fastobo
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.axioms import additions_of
from onto_enrich.ontology.load import load_ontology, ontology_from_bytes
from onto_enrich.ontology.mint import mint
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.write.check import check
from onto_enrich.ontology.write.files import write_ontology
from onto_enrich.ontology.write.splice import spliced
from onto_enrich.proposals.records import SUBCLASS_OF, Evidence, Kind, unminted_iri
from tests.ontology.write.samples import (
    BUTTER,
    EX,
    FAT,
    FOOD,
    OE,
    OWL,
    PLACE,
    PREFIXES,
    PROPOSALS,
    QUOTE,
    RDFS,
    RUN,
    SAMPLES,
    SHEA,
    proposal,
    sample,
)

ONE_LINE = [replace(each, evidence=(Evidence("a.txt", 0, 3, "Fat"),)) for each in PROPOSALS]


def grow(ontology, proposals=PROPOSALS):
    return write_ontology(proposals, ontology)[0]


def values(file, name):
    ontology = load_ontology(file)
    triples = read_triples(ontology.content, ontology.syntax, file.name)
    return {triple.object.value for triple in triples if triple.predicate.value == name}


def changes(before, after):
    lines = before.splitlines(keepends=True), after.splitlines(keepends=True)
    return [tag for tag, *_ in difflib.SequenceMatcher(None, *lines, autojunk=False).get_opcodes() if tag != "equal"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("suffix", SAMPLES)
def test_the_diff_is_one_block_of_added_lines_with_the_files_own_line_ends(tmp_path, suffix, mark, newline):
    ontology = sample(tmp_path, suffix, mark + SAMPLES[suffix].replace("\n", newline))
    grown = grow(ontology, ONE_LINE).read_bytes()
    assert changes(ontology.content, grown) == ["insert"]
    assert grown.count(b"\n") == grown.count(newline.encode())
    assert b"\r" not in grown.replace(newline.encode(), b"")


@pytest.mark.parametrize("suffix", SAMPLES)
def test_a_file_with_no_last_line_end_even_after_a_comment(tmp_path, suffix):
    grown = grow(sample(tmp_path, suffix, SAMPLES[suffix].rstrip("\n")))
    assert load_ontology(grown).index.classes[BUTTER].parents == (FAT,)


@pytest.mark.parametrize("suffix", SAMPLES)
def test_nothing_to_add_gives_the_input(tmp_path, suffix):
    ontology = sample(tmp_path, suffix)
    assert grow(ontology, []).read_bytes() == ontology.content


@pytest.mark.parametrize("suffix", SAMPLES)
def test_each_run_adds_its_own_block(tmp_path, suffix):
    first = load_ontology(grow(sample(tmp_path, suffix)))
    later = replace(RUN, iri="urn:onto-enrich:run:2")
    more = [
        proposal("class", "lard", EX + "0000009", FAT, run=later),
        proposal("restriction", "food", FOOD, PLACE, EX + "0000004", run=later),
    ]
    second = grow(first, more)
    assert set(changes(first.content, second.read_bytes())) == {"insert"}
    index = load_ontology(second).index
    assert {BUTTER, SHEA, EX + "0000009"} <= index.classes.keys()
    assert {subject for subject, _, _ in index.restrictions} == {FAT, FOOD}
    assert {run.partition(";")[0] for run in values(second, OE + "run")} == {RUN.iri, later.iri}


@pytest.mark.parametrize("suffix", SAMPLES)
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(text=st.text(st.sampled_from("\"'\\<>&-#!{}[](),:^@ \n\r\t\f\0\x85\u2028é🍫an"), max_size=12) | st.text())
def test_any_text_is_a_legal_label_and_quote(suffix, text):
    ontology = ontology_from_bytes(SAMPLES[suffix].encode(), f"ex.{suffix}")
    odd = proposal("class", f"x{text}", BUTTER, FAT, evidence=(Evidence(text, 0, 1, text),), synonyms=(text,))
    additions = additions_of([odd], ontology, inline_runs=True)
    grown = ontology_from_bytes(spliced(ontology.content, ontology.syntax, additions, "out"), ontology.name)
    assert grown.index.classes[BUTTER].parents == (FAT,)


@pytest.mark.parametrize("suffix", ["ttl", "nt", "rdf", "jsonld"])
def test_minted_labels_read_back_in_rdflib_and_share_no_iri(tmp_path, suffix):
    words = SAMPLES[suffix].replace(EX + "000000", "http://example.org/shop#Thing")
    ontology = sample(tmp_path, suffix, words)
    labels = ["C++", "C#", "C", "50% w/w", "3D printer", "Ångström", '"quoted" <b>']
    parent = "http://example.org/shop#Thing1"
    minted = mint([proposal("class", label, unminted_iri(Kind.CLASS, label), parent) for label in labels], ontology)
    graph = rdflib.Graph().parse(grow(ontology, minted))
    assert [str(graph.value(rdflib.URIRef(each.subject), rdflib.RDFS.label)) for each in minted] == labels


def test_a_form_feed_from_a_pdf_becomes_a_space(tmp_path):
    quoted = proposal("class", "lard", BUTTER, FAT, evidence=(Evidence("a.pdf", 0, 6, "a\fb\r\nc"),))
    assert values(grow(sample(tmp_path, "rdf"), [quoted]), OE + "evidence") == {"a b\r\nc"}


@pytest.mark.parametrize("suffix", ["rdf", "owx"])
@pytest.mark.parametrize(
    ("declared", "codec"), [("ISO-8859-1", "latin-1"), ("UTF-16", "utf-16-be"), ("UTF-16", "utf-16-le")]
)
def test_xml_keeps_its_encoding(tmp_path, suffix, declared, codec):
    text = SAMPLES[suffix].replace('"1.0"', f'"1.0" encoding="{declared}"').replace(">food<", ">café<")
    grown = grow(sample(tmp_path, suffix, ("\ufeff" * (declared == "UTF-16") + text).encode(codec)))
    assert values(grown, OE + "evidence") == {QUOTE}
    assert ">café<" in grown.read_bytes().decode(codec)


def test_a_language_on_the_root_does_not_tag_our_literals(tmp_path):
    assert 'xml:lang=""' not in grow(sample(tmp_path, "rdf")).read_text()
    grown = grow(sample(tmp_path, "rdf", SAMPLES["rdf"].replace("<rdf:RDF", '<rdf:RDF xml:lang="en"')))
    graph = rdflib.Graph().parse(grown)
    assert set(graph.objects(None, rdflib.URIRef(OE + "method"))) == {rdflib.Literal("head word")}
    assert graph.value(rdflib.URIRef(BUTTER), rdflib.RDFS.label) == rdflib.Literal("cocoa butter", lang="en")


@pytest.mark.parametrize(
    "text",
    [
        f'<RDF xmlns="{PREFIXES["rdf"]}" xmlns:r="{PREFIXES["rdf"]}" xmlns:owl="urn:other" xmlns:oe="urn:mine"'
        f' xmlns:o="{OWL}"><o:Class r:about="{FAT}"/></RDF ><?note </RDF> ?>',
        f'<!DOCTYPE o:Class [<!ENTITY ex "{EX}">]>\n<o:Class xmlns:o="{OWL}" xmlns:r="{PREFIXES["rdf"]}"'
        ' r:about="&ex;0000002">\n</o:Class>\n',
    ],
    ids=["other prefixes", "a node as the root"],
)
def test_unusual_xml(tmp_path, text):
    graph = rdflib.Graph().parse(grow(sample(tmp_path, "rdf", text), PROPOSALS[:1]))
    assert (rdflib.URIRef(BUTTER), rdflib.RDFS.subClassOf, rdflib.URIRef(FAT)) in graph
    assert len(set(graph.subjects(rdflib.RDF.type, rdflib.OWL.Axiom))) == 1


def test_properties_whose_namespaces_have_no_prefix(tmp_path):
    predicates = ["http://example.org/a#made-in", "http://example.org/b/2nd.place", "urn:c:near"]
    facts = [proposal("relation", "Accra", BUTTER, SHEA, predicate) for predicate in predicates]
    ontology = sample(tmp_path, "rdf", SAMPLES["rdf"].replace("xmlns:ex=", "xmlns:ns1="))
    graph = rdflib.Graph().parse(grow(ontology, facts))
    assert set(map(str, graph.predicates(rdflib.URIRef(BUTTER)))) == set(predicates)


def test_a_turtle_prefix_of_the_users_is_never_rebound(tmp_path):
    grown = grow(sample(tmp_path, "ttl", "@prefix oe: <urn:mine#> .\n" + SAMPLES["ttl"])).read_text()
    assert grown.count("@prefix oe:") == 1
    assert "oe2:confidence 0.91" in grown


NODE = {"@id": FAT, "@type": OWL + "Class"}


@pytest.mark.parametrize(
    "document",
    [
        [NODE],
        NODE,
        {"@graph": NODE},
        {
            "@context": {"nodes": "@graph", "@language": "en", "@vocab": "urn:v#"},
            "note": '"@graph": [',
            "nodes": [NODE],
        },
        {"@graph": [NODE], "@context": [{"rdfs": RDFS}, {"rdfs:subClassOf": {"@container": "@list"}}]},
    ],
)
def test_every_shape_of_json_ld(tmp_path, document):
    grown = grow(sample(tmp_path, "jsonld", json.dumps(document)), PROPOSALS[:1])
    assert load_ontology(grown).index.classes[BUTTER].parents == (FAT,)
    assert values(grown, OE + "confidence") == {"0.91"}


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("ttl", f"<#Fat> a <{OWL}Class> .\n"),
        ("ttl", f"@prefix : <#> .\n:Fat a <{OWL}Class> .\n"),
        ("rdf", f'<rdf:RDF xmlns:rdf="{PREFIXES["rdf"]}" xmlns:owl="{OWL}"><owl:Class rdf:ID="Fat"/></rdf:RDF>'),
        ("jsonld", json.dumps([{"@id": "#Fat", "@type": OWL + "Class"}])),
    ],
)
def test_relative_iris_stay_relative(tmp_path, suffix, text):
    ontology = sample(tmp_path, suffix, text)
    (fat,) = ontology.index.classes
    grown = grow(ontology, mint([proposal("class", "lard", unminted_iri(Kind.CLASS, "lard"), fat)], ontology))
    graph, here = rdflib.Graph().parse(grown), rdflib.Namespace(grown.as_uri() + "#")
    assert (here.Lard, rdflib.RDFS.subClassOf, here.Fat) in graph


def test_a_parent_whose_iri_has_a_space(tmp_path):
    spaced = "http://example.org/cooking fat"
    grown = grow(
        sample(tmp_path, "rdf", SAMPLES["rdf"].replace(FAT, spaced)), [proposal("class", "lard", BUTTER, spaced)]
    )
    assert load_ontology(grown).index.classes[BUTTER].parents == (spaced,)


def test_an_obo_term_follows_the_files_ids_and_its_parents_namespace(tmp_path):
    text = grow(sample(tmp_path, "obo")).read_text()
    assert "[Term]\nid: EX:0000006\nname: shea blend\nnamespace: lipids\n" in text
    assert "relationship: made_in EX:0000003 {" in text
    assert text.endswith("[Typedef]\nid: made_in\nname: made in\nxref: EX:0000004\n")


@pytest.mark.parametrize(("module", "stanzas"), [(False, 7), (True, 3)])
def test_obo_loads_in_fastobo(tmp_path, module, stanzas):
    file, _ = write_ontology(PROPOSALS, sample(tmp_path, "obo"), module=module)
    assert len(fastobo.load(str(file))) == stanzas


@pytest.mark.parametrize("suffix", SAMPLES)
@pytest.mark.parametrize(
    ("old", "new"), [(b"0.91", b"0.19"), (b"cocoa butter", b"cocoa Butter"), (b"cocoa butter", b'cocoa"<\n[')]
)
def test_the_check_refuses_a_block_that_says_something_else(suffix, old, new):
    ontology = ontology_from_bytes(SAMPLES[suffix].encode(), f"ex.{suffix}")
    additions = additions_of(PROPOSALS[:1], ontology, inline_runs=True)
    damaged = spliced(ontology.content, ontology.syntax, additions, "out").replace(old, new)
    with pytest.raises(OntoEnrichError, match="out: nothing was written"):
        check(ontology.content, damaged, ontology.syntax, additions, "out")


@pytest.mark.parametrize(
    ("old", "new", "lacking"),
    [
        (b'"cocoa butter"', b'"cocoa butter"@de', '"cocoa butter";'),
        (b"confidence 0.91", b'confidence "0.91"', r'oe:confidence "0.91"\^\^xsd:decimal'),
        (
            b"annotatedProperty rdfs:subClassOf",
            f'annotatedProperty "{SUBCLASS_OF}"'.encode(),
            "Property rdfs:subClassOf",
        ),
    ],
)
def test_the_check_tells_languages_datatypes_and_iris_apart(old, new, lacking):
    ontology = ontology_from_bytes(SAMPLES["ttl"].encode(), "ex.ttl")
    additions = additions_of(PROPOSALS[:1], ontology)
    damaged = spliced(ontology.content, ontology.syntax, additions, "out").replace(old, new)
    with pytest.raises(OntoEnrichError, match=f"it would lack .*{lacking}"):
        check(ontology.content, damaged, ontology.syntax, additions, "out")
