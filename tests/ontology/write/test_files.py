import os
import subprocess
import sys

import pytest
import rdflib
from rdflib.compare import isomorphic

from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.ontology.load import load_ontology, ontology_from_bytes
from onto_enrich.ontology.syntax import Syntax
from onto_enrich.ontology.write.files import output_path, write_ontology
from tests.ontology.write.samples import (
    ACCRA,
    BUTTER,
    EX,
    FAT,
    GHANA,
    IRI,
    OWL,
    PLACE,
    PROPOSALS,
    SAMPLES,
    proposal,
    sample,
)


def test_the_default_output_lies_beside_the_input_which_stays_as_it_is(tmp_path):
    assert write_ontology(PROPOSALS, sample(tmp_path, "ttl")) == (tmp_path / "ex.enriched.ttl",)
    assert (tmp_path / "ex.ttl").read_text() == SAMPLES["ttl"]
    assert str(output_path(ontology_from_bytes(SAMPLES["ttl"].encode(), "store"))) == "store.enriched.ttl"


def test_the_input_is_overwritten_on_request_unless_someone_changed_it(tmp_path):
    ontology = sample(tmp_path, "ttl")
    for _ in range(2):
        write_ontology(PROPOSALS, ontology, ontology.path)
    assert BUTTER in load_ontology(ontology.path).index.classes
    ontology.path.write_text(edited := SAMPLES["ttl"] + "# a colleague's edit\n")
    (link := tmp_path / "link.ttl").symlink_to(ontology.path)
    with pytest.raises(OntoEnrichError, match="has changed since it was read"):
        write_ontology(PROPOSALS, ontology, link)
    assert ontology.path.read_text() == edited


def test_outputs_that_would_lose_data_are_refused(tmp_path):
    (tmp_path / "base.ttl").write_text(f"<urn:base> a <{OWL}Ontology> .")
    ontology = sample(tmp_path, "ttl", SAMPLES["ttl"] + f"<{IRI}> owl:imports <urn:base> .")
    with pytest.raises(UsageError, match="would replace the ontology"):
        write_ontology(PROPOSALS, ontology, ontology.path, module=True)
    with pytest.raises(UsageError, match="imports this file"):
        write_ontology(PROPOSALS, ontology, tmp_path / "base.ttl")
    with pytest.raises(UsageError, match="is a folder"):
        write_ontology(PROPOSALS, ontology, tmp_path)


@pytest.mark.parametrize(
    ("source", "name", "syntax"),
    [
        ("rdf", "out.ttl", Syntax.TURTLE),
        ("ttl", "out.owl", Syntax.RDF_XML),
        ("ttl", "out.jsonld", Syntax.JSON_LD),
        ("jsonld", "out.nt", Syntax.N_TRIPLES),
        ("nt", "out.rdf", Syntax.RDF_XML),
    ],
)
def test_another_rdf_extension_converts_every_triple(tmp_path, source, name, syntax):
    extra = '[] a owl:Axiom ; rdfs:comment "two\\r\\nlines", " " .' * (source == "ttl")
    ontology = sample(tmp_path, source, SAMPLES[source] + extra)
    (same,), (other,) = write_ontology(PROPOSALS, ontology), write_ontology(PROPOSALS, ontology, tmp_path / name)
    assert load_ontology(other).syntax is syntax
    assert isomorphic(rdflib.Graph().parse(same), rdflib.Graph().parse(other))


@pytest.mark.parametrize(
    ("source", "name"), [("ofn", "out.owl"), ("owx", "out.xml"), ("omn", "out.txt"), ("ttl", "out")]
)
def test_an_extension_that_names_no_other_syntax_keeps_the_files_own(tmp_path, source, name):
    ontology = sample(tmp_path, source)
    assert load_ontology(*write_ontology(PROPOSALS, ontology, tmp_path / name)).syntax is ontology.syntax


def test_a_lossy_conversion_is_refused_but_a_module_may_have_any_syntax(tmp_path):
    ontology = sample(tmp_path, "omn")
    with pytest.raises(UsageError, match=r"end the name with \.omn, or .* --module"):
        write_ontology(PROPOSALS, ontology, tmp_path / "out.ttl")
    module = load_ontology(*write_ontology(PROPOSALS, ontology, tmp_path / "out.ttl", module=True))
    assert (module.syntax, module.imported_files) == (Syntax.TURTLE, (ontology.path,))
    assert module.index.classes[FAT].label == "fat"


def test_modules_with_other_additions_have_other_iris(tmp_path):
    ontology = sample(tmp_path, "ttl")
    iris = [load_ontology(*write_ontology(PROPOSALS[:size], ontology, module=True)).iri for size in (0, 1, 2)]
    assert len({IRI, *iris}) == 4


def test_a_module_of_an_ontology_with_no_iri_imports_its_file(tmp_path):
    ontology = sample(tmp_path, "ttl", f"<{FAT}> a <{OWL}Class> .")
    (file,) = write_ontology(PROPOSALS[:1], ontology, module=True)
    assert "owl:imports <ex.ttl>" in file.read_text()
    assert load_ontology(file).imported_files == (ontology.path,)


def test_the_individuals_of_an_obo_file_lie_beside_it_and_carry_over(tmp_path):
    obo, beside = write_ontology(PROPOSALS, sample(tmp_path, "obo"))
    assert (beside.name, "Ghana" in obo.read_text()) == ("ex.enriched.individuals.owl", False)
    grown = load_ontology(obo)
    assert grown.index.individuals.keys() == {GHANA, ACCRA}
    togo = proposal("individual", "Togo", EX + "0000009", PLACE)
    again = load_ontology(write_ontology([togo], grown, tmp_path / "next.obo")[0])
    assert again.index.individuals.keys() == {GHANA, ACCRA, togo.subject}


def test_an_earlier_outputs_individuals_do_not_outlive_it(tmp_path):
    ontology = sample(tmp_path, "obo")
    assert len(write_ontology(PROPOSALS[:1], ontology)) == 1
    write_ontology(PROPOSALS, ontology)
    assert not load_ontology(write_ontology(PROPOSALS[:1], ontology)[0]).index.individuals


def test_the_bytes_do_not_depend_on_the_hash_seed_or_the_folder(tmp_path):
    script = (
        "import pathlib\nfrom tests.ontology.write.samples import *\nfrom onto_enrich.result import Result\n"
        "folder = pathlib.Path(input())\nfor suffix in SAMPLES:\n"
        "    result = Result(PROPOSALS, sample(folder, suffix))\n"
        "    result.save(), result.save(folder / f'module.{suffix}', module=True)\n"
        "Result(PROPOSALS, sample(folder, 'ttl', SAMPLES['ttl'] + '[] a [] .')).save(folder / 'converted.owl')"
    )
    written = []
    for seed in "12":
        (folder := tmp_path / seed).mkdir()
        environment = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        subprocess.run([sys.executable, "-c", script], input=str(folder), text=True, env=environment, check=True)
        written.append({file.name: file.read_bytes() for file in folder.iterdir()})
    assert written[0] == written[1]
    assert len(written[0]) > 3 * len(SAMPLES)


def test_saving_an_obo_file_in_place_twice_changes_nothing_and_undoes_no_edit(tmp_path):
    ontology = sample(tmp_path, "obo")
    first, second = ([f.read_bytes() for f in write_ontology(PROPOSALS, ontology, ontology.path)] for _ in range(2))
    assert first == second
    grown, togo = load_ontology(ontology.path), proposal("individual", "Togo", EX + "0000009", PLACE)
    _, beside = write_ontology([togo], grown, grown.path)
    with pytest.raises(OntoEnrichError, match=r"individuals\.owl: the file has changed"):
        write_ontology([proposal("individual", "Mali", togo.subject, PLACE)], grown, grown.path)
    assert "Togo" in beside.read_text()


@pytest.mark.parametrize("suffix", SAMPLES)
def test_an_rdfs_vocabulary_has_a_module_in_every_syntax(tmp_path, suffix):
    ontology = sample(tmp_path, "ttl", SAMPLES["ttl"].replace("owl:Class", "rdfs:Class"))
    assert ontology.habits.class_type.endswith("rdf-schema#Class")
    (file,) = write_ontology(PROPOSALS[:1], ontology, tmp_path / f"more.{suffix}", module=True)
    assert load_ontology(file).index.classes[BUTTER].parents == (FAT,)
