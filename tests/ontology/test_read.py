import json
import re
from pathlib import Path

import pyoxigraph as ox
import pytest

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.iris import OWL, as_written
from onto_enrich.ontology.load import load_ontology, ontology_from_bytes, ontology_from_triples
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.syntax import Syntax
from onto_enrich.proposals.records import SUBCLASS_OF
from tests.ontology.reading import EX, OBO

FARM = Path(__file__).with_name("farm")
RDF_FORMATS = {
    Syntax.RDF_XML: ox.RdfFormat.RDF_XML,
    Syntax.N_TRIPLES: ox.RdfFormat.N_TRIPLES,
    Syntax.JSON_LD: ox.RdfFormat.JSON_LD,
}
FILES = {
    Syntax.TURTLE: "farm.ttl",
    Syntax.FUNCTIONAL: "farm.ofn",
    Syntax.MANCHESTER: "farm.omn",
    Syntax.OWL_XML: "farm.owx",
}
ROOT = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">'


def farm(syntax):
    if syntax in FILES:
        return (FARM / FILES[syntax]).read_bytes()
    return ox.serialize(ox.parse(path=FARM / "farm.ttl"), format=RDF_FORMATS[syntax])


def shape(content, syntax):
    dataset = ox.Dataset(read_triples(content, syntax, "farm"))
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return set(map(str, dataset))


@pytest.mark.parametrize("syntax", [*FILES, *RDF_FORMATS])
@pytest.mark.parametrize(
    "saved", [lambda b: b, lambda b: b"\xef\xbb\xbf" + b.replace(b"\n", b"\r\n"), lambda b: b"\n" + b.rstrip()]
)
def test_every_syntax_gives_the_same_triples_and_index(syntax, saved):
    content = saved(farm(syntax))
    assert shape(content, syntax) == shape(farm(Syntax.TURTLE), Syntax.TURTLE)
    ontology = ontology_from_bytes(content, "farm.nt" if syntax is Syntax.N_TRIPLES else "farm.owl")
    assert (ontology.syntax, ontology.iri, ontology.content) == (syntax, "http://example.org/o", content)
    index = ontology.index
    assert index.classes[EX + "Cow"].label == 'cow ("Kuh") & café'
    assert index.classes[EX + "Grazer"].parents == (EX + "Animal",)
    assert index.disjoint == (frozenset({EX + "Animal", EX + "Plant", EX + "Tool"}),)
    assert index.unreviewed == {(EX + "Cow", SUBCLASS_OF, EX + "Animal")}


def test_triples_of_a_live_object_keep_imports_apart():
    triples = list(ox.parse(path=FARM / "farm.ttl"))
    imported = [triple for triple in triples if "Tool" in str(triple.subject)]
    index = ontology_from_triples([triple for triple in triples if triple not in imported], imported, "live").index
    assert [entity.label for entity in index.classes.values() if entity.imported] == ["Tool"]


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "Shift_JIS"])
def test_xml_in_its_declared_encoding(encoding):
    label = "牛" if encoding == "Shift_JIS" else "café"
    text = f'<?xml version="1.0" encoding="{encoding}"?>{ROOT}'
    text += f'<owl:Class rdf:about="{EX}A" rdfs:label="{label}"/></rdf:RDF>'
    assert ontology_from_bytes(text.encode(encoding), "o.owl").index.classes[EX + "A"].label == label


def test_nested_entities_are_expanded_but_not_in_cdata():
    text = f"""<!DOCTYPE rdf:RDF [ <!ENTITY site 'http://example.org'> <!ENTITY o "&site;/o#"> ]>{ROOT}
    <owl:Class rdf:about="&o;A"><rdfs:label><![CDATA[&o;]]></rdfs:label></owl:Class></rdf:RDF>"""
    assert ontology_from_bytes(text.encode(), "o.owl").index.classes[EX + "A"].label == "&o;"


def test_an_empty_xml_lang_is_no_language():
    text = f'{ROOT}<owl:Class rdf:about="{EX}A" xml:lang="de">'
    text += '<rdfs:label xml:lang="">a</rdfs:label></owl:Class></rdf:RDF>'
    assert ox.Literal("a") in [triple.object for triple in read_triples(text.encode(), Syntax.RDF_XML, "o")]


@pytest.mark.parametrize(
    "text",
    [
        f"<#A> a <{OWL}Class> .",
        "Ontology(Declaration(Class(<#A>)))",
        "Ontology:\nClass: A",
        f'{ROOT}<owl:Class rdf:ID="A"/></rdf:RDF>',
    ],
)
def test_relative_iris_never_take_in_the_path(tmp_path, text):
    (tmp_path / "o.owl").write_text(text)
    assert [as_written(iri) for iri in load_ontology(tmp_path / "o.owl").index.classes] == ["#A"]


@pytest.mark.parametrize(
    "text", [f"<{EX}A> a <{OWL}Class> . <{EX}a b> a <{OWL}Class> .", f"Ontology(Declaration(Class(<{EX}a b>)))"]
)
def test_an_iri_with_a_space_is_kept(text):
    assert EX + "a b" in ontology_from_bytes(text.encode(), "o.owl").index.classes


OBO_FILE = r"""format-version: 1.2
ontology: farm
idspace: EXT http://example.org/ext/

[Term]
id: FARM:0000001 ! a comment
name: 5\" nail \{small\} ! another
def: "A \"nail\"! With {braces}." [PMID:1]
synonym: "tack (exact)" EXACT []
synonym: "clavo (Spanish, exact)" EXACT Spanish []
related_synonym: "pin" []
alt_id: FARM:0000009
is_a: EXT:tool {https://w3id.org/onto-enrich#confidence="0.9", https://w3id.org/onto-enrich#evidence="a, b} ! c"} ! tool
relationship: part_of FARM:0000002
relationship: part_of FARM:0000003 {gci_relation="part_of", gci_filler="FARM:0000002"}

[Typedef]
id: part_of
xref: BFO:0000050
is_asymmetric: true

[Term]
id: FARM:0000002
name: obsolete fence
is_obsolete: true
intersection_of: EXT:tool
intersection_of: part_of FARM:0000001

[Instance]
id: FARM:0000004
name: Old Rusty
instance_of: FARM:0000001
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_obo(newline):
    ontology = ontology_from_bytes(OBO_FILE.replace("\n", newline).encode(), "farm.owl")
    index, tool = ontology.index, "http://example.org/ext/tool"
    nail, fence = index.classes[OBO + "FARM_0000001"], index.classes[OBO + "FARM_0000002"]
    assert (nail.label, nail.definition) == ('5" nail {small}', 'A "nail"! With {braces}.')
    assert (nail.synonyms, nail.parents) == (("pin", "tack"), (tool,))
    assert (fence.label, fence.obsolete, fence.parents) == ("fence", True, (tool,))
    assert index.restrictions == (
        (nail.iri, OBO + "BFO_0000050", fence.iri),
        (fence.iri, OBO + "BFO_0000050", nail.iri),
    )
    assert index.properties[OBO + "BFO_0000050"].asymmetric
    assert index.individuals[OBO + "FARM_0000004"].parents == (nail.iri,)
    assert index.unreviewed == {(nail.iri, SUBCLASS_OF, tool)}
    assert OBO + "FARM_0000009" in ontology.mentioned
    assert ox.Literal("a, b} ! c") in [triple.object for triple in next(ontology.triples())]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"  \n# nothing\n", "the file is empty"),
        (b"@prefix : <http://x/> .\n", "the file states nothing"),
        (b"<!DOCTYPE html>\n<html><body>Sign in</body></html>", "a web page"),
        (b"@prefix : <http://x/> .\n:a :b :c .\n:a :b ;\n", "line 3: not valid Turtle"),
        (b'@prefix : <http://x/> .\n:a :b "caf\xe9" .', "line 2: not UTF-8 text"),
        (b"\x1f\x8b\x08\x00\x00", "line 1: not UTF-8 text"),
        (f'{ROOT}\n<owl:Class rdf:about="{EX}A"/>\n'.encode(), "line 3: not valid RDF/XML: the file ends too soon"),
        (f'{ROOT}\n\n<owl:Class rdf:about="{EX}A" rdf:nodeID="a"/>\n</rdf:RDF>'.encode(), "line 3: not valid RDF/XML"),
        (b"Ontology(\nSubClassOf(<a:a> <a:b>)\nSubClassOf(x:a <a:b>))", "line 3: .*prefix x: is not declared"),
        (b"Ontology(\n\nSubClassOf(<a:a>))", "line 3: .*SubClassOf is no axiom"),
        (b"Ontology(\n\nSubclassOf(<a:a> <a:b>))", "line 3: .*SubclassOf is no axiom"),
        (b"Ontology(\nSubClassOf(<a:a> <a:b>)\n", r"line 3: .*Ontology\( is never closed"),
        (b"Ontology(\nDeclaration(Class(<a:a>))))", r"line 2: .*unexpected \)"),
        (b"Ontology:\nClass: A\n  SubClassOf: ) B", r"line 3: not valid Manchester syntax: unexpected \)"),
        (b"Ontology:\nClass: A\nClass: x:B", "line 3: .*undefined prefix"),
        (
            b'<Ontology xmlns="a:b">\n<Declaration>\n<Class abbreviatedIRI="x:a"/></Declaration></Ontology>',
            "line 3: .*prefix",
        ),
        (b"format-version: 1.2\n\n[Term]\nname: a\n", "line 3: .*needs exactly one id"),
        (b"format-version: 1.2\n\n[Term]\nid: A:1\nno tag here\n", "line 5: not valid OBO"),
        (b'[Term]\nid: A:1\nsynonym: "a EXACT []\n', "line 3: .*synonym is incomplete"),
        (b'{"@id": "a:b",\n"a:c": }', "line 2: not valid JSON-LD"),
    ],
)
def test_a_broken_file_gets_one_line_with_its_place(tmp_path, content, message):
    (tmp_path / "o.owl").write_bytes(content)
    with pytest.raises(OntoEnrichError, match=f"^{re.escape(str(tmp_path / 'o.owl'))}.*{message}") as raised:
        load_ontology(tmp_path / "o.owl")
    assert "\n" not in str(raised.value)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "none.owl", tmp_path):
        with pytest.raises(OntoEnrichError, match=re.escape(str(path))):
            load_ontology(path)


@pytest.mark.parametrize("syntax", [*FILES, Syntax.RDF_XML, Syntax.JSON_LD, Syntax.OBO])
def test_a_damaged_file_never_gives_a_traceback(syntax):
    content, refused = OBO_FILE.encode() if syntax is Syntax.OBO else farm(syntax), 0
    for start in range(0, len(content), len(content) // 150):
        for damaged in (content[:start], content[:start] + content[start + 9 :]):
            try:
                ontology_from_bytes(damaged, "o.owl")
            except OntoEnrichError:
                refused += 1
    assert refused > 20


@pytest.mark.parametrize("order", [1, -1])
def test_json_ld_may_have_its_keys_in_any_order(order):
    node = dict([("@id", "x:A"), ("@type", "x:Class"), ("x:p", "a")][::order])
    document = dict([("@context", {"x": "http://x/"}), ("@graph", [node])][::order])
    found = read_triples(json.dumps(document).encode(), Syntax.JSON_LD, "x.jsonld")
    assert sorted((t.subject.value, t.object.value) for t in found) == [
        ("http://x/A", v) for v in ("a", "http://x/Class")
    ]


@pytest.mark.parametrize("kind", ["@type", "kind"])
def test_json_ld_with_its_context_last_reads_as_the_full_parser_has_it(kind):
    text = f"""{{"@graph": [
        {{"x:size": [1, 1.0, 1.50, 1e3, true, null, 12345678901234567890], "{kind}": "x:Class", "@id": "x:A"}},
        {{"x:say": {{"@value": "\\"é\\n\\ud83d\\ude00", "@language": "fr"}}, "@id": "x:B"}},
        {{"x:list": {{"@list": [[2], {{"x:p": "", "@id": "x:C"}}]}}, "@id": "x:B"}},
        {{"x:day": {{"@value": "007", "@type": "x:code"}}, "name": "b", "@id": "x:B", "@context": {{"name": "x:n"}}}}
    ], "@context": {{"x": "http://x/", "kind": "@type"}}}}""".encode()
    found = ox.Dataset(read_triples(text, Syntax.JSON_LD, "x"))
    wanted = ox.Dataset(ox.parse(text, ox.RdfFormat.JSON_LD))
    for dataset in (found, wanted):
        dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    assert set(found) == set(wanted)
    assert len(found) == 15
