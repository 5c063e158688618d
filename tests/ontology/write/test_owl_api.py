"""The OWL API loads a broken file as an empty ontology, so these tests name every axiom that it must find."""

import re

import pytest

from onto_enrich.ontology.write.files import write_ontology
from tests.ontology.write.samples import BUTTER, FAT, IRI, OE, PROPOSALS, QUOTE, RDFS, RUN, SAMPLES, proposal, sample

FORMATS = {
    "ttl": "Turtle",
    "nt": "Turtle|N-Triples",
    "rdf": "RDF/XML",
    "ofn": "Functional",
    "owx": "OWL/XML",
    "omn": "Manchester",
    "obo": "OBO",
    "jsonld": "JSON-LD",
}
ADDED = {
    "SubClassOf(5 2)": "0.91",
    "SubClassOf(6 5)": "0.8",
    "SubClassOf(2 ObjectSomeValuesFrom(4 3))": "0.4",
    "ClassAssertion(3 7)": "0.91",
    "ClassAssertion(6 8)": "0.75",
    "ObjectPropertyAssertion(4 8 7)": "0.7",
}


def short(axiom):
    return re.sub(r"<http://purl.obolibrary.org/obo/EX_0*(\d+)>", r"\1", axiom["axiom"])


def notes(axiom):
    # In OBO, the OWL API puts its own namespace before a qualifier's IRI.
    return {name.partition(OE)[2]: value for name, value in axiom["annotations"].items()}


def logical(axioms):
    return sorted((short(axiom), notes(axiom).get("confidence")) for axiom in axioms if axiom["logical"])


def assert_attached(axioms):
    annotated = {short(axiom): notes(axiom) for axiom in axioms if axiom["annotations"]}
    assert len(annotated) == len(PROPOSALS)
    for found in annotated.values():
        assert (found["evidence"], found["method"]) == (QUOTE, "head word")
        assert found["source"] == f"news/12.txt#char=40,{40 + len(QUOTE)}"
        assert found["run"].startswith(RUN.iri)
    assert {axiom for axiom, found in annotated.items() if found.get("reviewed") == "true"} == {
        "SubClassOf(6 5)",
        "SubClassOf(2 ObjectSomeValuesFrom(4 3))",
    }
    assert {"cocoa butter", "theobroma oil", "A mix.", "lipid", "Ghana"} <= {axiom["value"] for axiom in axioms}


@pytest.mark.parametrize("suffix", SAMPLES)
def test_annotations_are_attached_and_survive_loading_and_saving(owl_api, tmp_path, suffix):
    files = write_ontology(PROPOSALS, sample(tmp_path, suffix))
    again = [file.with_name(f"again{file.suffix}") for file in files]
    loaded = [owl_api(file, copy) for file, copy in zip(files, again, strict=True)]
    assert re.search(FORMATS[suffix], loaded[0]["format"])
    for ontologies in (loaded, map(owl_api, again)):
        axioms = [axiom for ontology in ontologies for axiom in ontology["axioms"]]
        assert logical(axioms) == sorted([("SubClassOf(2 1)", None), *ADDED.items()])
        assert_attached(axioms)


@pytest.mark.parametrize("suffix", SAMPLES)
def test_a_module_holds_only_the_additions_and_reads_without_its_import(owl_api, tmp_path, suffix):
    folder = tmp_path / "modules"
    files = write_ontology(PROPOSALS, sample(tmp_path, suffix), folder / f"new.{suffix}", module=True)
    if suffix == "obo":  # whose parser never goes without an import
        (folder / "ex.owl").write_text(SAMPLES["rdf"])
    loaded = [owl_api(file) for file in files]
    assert loaded[0]["imports"] == [IRI]
    assert loaded[0]["iri"].startswith(IRI + "/additions/")
    axioms = [axiom for ontology in loaded for axiom in ontology["axioms"]]
    assert logical(axioms) == sorted(ADDED.items())
    assert_attached(axioms)


@pytest.mark.parametrize("suffix", SAMPLES)
def test_awkward_labels_come_back_as_given(owl_api, tmp_path, suffix):
    labels = ["C++", "50% w/w", "3D printer", "Ångström", '"quoted" <b>', "a --> b ! {c} \\", "it's #1 (so-so)"]
    proposals = [proposal("class", label, f"{BUTTER}{number}", FAT) for number, label in enumerate(labels)]
    (file,) = write_ontology(proposals, sample(tmp_path, suffix))
    assert set(labels) <= {axiom["value"] for axiom in owl_api(file)["axioms"]}


@pytest.mark.parametrize("suffix", ["omn", "ofn"])
def test_a_file_that_declares_no_prefix(owl_api, tmp_path, suffix):
    text = re.sub("Prefix.*\n", "", SAMPLES[suffix]).replace("rdfs:label", f"<{RDFS}label>")
    text = re.sub(r"Annotation\(rdfs:comment.*", "", text).replace("Ontology:", f"Prefix: : <{IRI}#>\nOntology:")
    text += f"AnnotationProperty: <{RDFS}label>\n" * (suffix == "omn")
    (file,) = write_ontology(PROPOSALS, sample(tmp_path, suffix, text))
    assert_attached(owl_api(file)["axioms"])


def test_obo_terms_go_before_the_instances_that_the_owl_api_stops_at(owl_api, tmp_path):
    text = SAMPLES["obo"].replace("[Typedef]", "[Instance]\nid: EX:0000099\ninstance_of: EX:0000003\n\n[Typedef]")
    (file,) = write_ontology(PROPOSALS[:1], sample(tmp_path, "obo", text))
    assert ("SubClassOf(5 2)", "0.91") in logical(owl_api(file)["axioms"])
