import io
import types
from dataclasses import replace
from decimal import Decimal

import owlready2
import pytest
import rdflib
from rdflib.compare import isomorphic

from onto_enrich.connectors.live import ontology_from_live
from onto_enrich.errors import UsageError
from onto_enrich.result import Result
from tests.ontology.write.samples import (
    ACCRA,
    BUTTER,
    FAT,
    GHANA,
    IRI,
    MADE_IN,
    OE,
    PLACE,
    PROPOSALS,
    QUOTE,
    SAMPLES,
    SHEA,
    sample,
)


def loaded(content, world=None):
    return (world or owlready2.World()).get_ontology(IRI).load(fileobj=io.BytesIO(content))


def saved(onto):
    onto.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def onto():
    return loaded(SAMPLES["rdf"].encode())


@pytest.fixture
def graph():
    return rdflib.Graph().parse(data=SAMPLES["ttl"] + f"<{FAT}> rdfs:seeAlso [ rdfs:seeAlso [] ], [] .")


def result_for(live):
    return Result(PROPOSALS, ontology_from_live(live))


def assert_grown(world):
    confidence, fat, ghana, place = (world[iri] for iri in (OE + "confidence", FAT, GHANA, PLACE))
    assert list(place.instances()) == [ghana]
    assert confidence[ghana, owlready2.rdf_type, place] == [0.91]
    assert world[OE + "evidence"][world[BUTTER], owlready2.rdfs_subclassof, fat] == [QUOTE]
    assert list(fat.subclasses()) == [world[BUTTER]]
    assert (world[SHEA].label, fat.hasExactSynonym) == (["shea blend"], ["lipid"])
    assert world[MADE_IN][world[ACCRA]] == [ghana]
    (restriction,) = (parent for parent in fat.is_a if isinstance(parent, owlready2.Restriction))
    assert (restriction.property, restriction.value) == (world[MADE_IN], place)
    assert confidence[fat, owlready2.rdfs_subclassof, restriction] == [0.4]


def test_reading_includes_loaded_imports_and_changes_nothing(onto):
    top = onto.world.get_ontology("http://example.org/top#")
    top.imported_ontologies.append(onto)
    with top:
        lard = types.new_class("Lard", (onto.world[FAT],))
        lard.comment = ["two\r\nlines"]
    before = saved(top), saved(onto)
    read = ontology_from_live(top)
    assert (read.index.classes[lard.iri].imported, read.index.classes[FAT].imported) == (False, True)
    assert (read.iri, read.index.classes[lard.iri].parents) == ("http://example.org/top", (FAT,))
    assert (saved(top), saved(onto)) == before


def test_additions_show_at_once_in_held_entities_and_after_a_reload(onto):
    held = [onto.world[iri] for iri in (FAT, PLACE, MADE_IN)]
    assert list(held[1].instances()) == []
    assert [(p.subject, p.object) for p in result_for(onto).apply(onto)] == [(p.subject, p.object) for p in PROPOSALS]
    assert_grown(onto.world)
    assert_grown(loaded(saved(onto)).world)


def test_applying_twice_adds_nothing(onto):
    result = result_for(onto)
    assert len(result.filter(kind="individual").apply(onto)) == 4
    assert len(result.apply(onto)) == 3
    assert_grown(onto.world)
    once = saved(onto)
    assert (result.apply(onto), saved(onto)) == ([], once)
    assert result.apply(loaded(once)) == []


def test_a_world_in_sqlite(tmp_path):
    world = owlready2.World(filename=tmp_path / "world.sqlite3")
    onto = loaded(SAMPLES["rdf"].encode(), world)
    result_for(onto).apply(onto)
    world.save()
    world.close()
    assert_grown(owlready2.World(filename=tmp_path / "world.sqlite3"))


def test_the_inverse_of_a_new_fact_shows_in_an_individual_that_is_held(onto):
    result = result_for(onto)
    result.filter(kind="individual").apply(onto)
    with onto:
        types.new_class("makes", (owlready2.ObjectProperty,)).inverse_property = onto.world[MADE_IN]
    ghana = onto.world[GHANA]
    assert ghana.makes == []
    result.apply(onto)
    assert ghana.makes == [onto.world[ACCRA]]


def test_a_property_of_the_users_keeps_its_name(onto):
    with onto:
        for name in ("source", "model"):
            types.new_class(name, (owlready2.DataProperty,))
        onto.world[PLACE]("mill", source=["river"], model=["T"])
    result_for(onto).apply(onto)
    again = loaded(saved(onto))
    assert again.mill.model == ["T"]
    again.source.python_name = "source"  # as docs/python.md advises, since a reload lets ours take the name
    assert again.mill.source == ["river"]
    assert onto.world[PLACE]("dam", source=["lake"]).get_properties() == {onto.source}


def test_an_iri_that_was_taken_meanwhile_is_minted_again(graph):
    result = result_for(graph)
    graph.parse(data=f'<{BUTTER}> a <{rdflib.OWL.Class}> ; <{rdflib.RDFS.label}> "glass" .', format="turtle")
    butter, shea, *_ = result.apply(graph)
    assert shea.object == butter.subject != BUTTER
    assert str(graph.value(rdflib.URIRef(butter.subject), rdflib.RDFS.label)) == "cocoa butter"
    assert len(set(graph.predicate_objects(rdflib.URIRef(BUTTER)))) == 2
    assert result.apply(graph) == []


def test_what_lost_its_parent_meanwhile_is_reported(graph, caplog):
    result = result_for(graph)
    graph.remove((rdflib.URIRef(FAT), None, None))
    assert [proposal.label for proposal in result.apply(graph)] == ["Ghana"]
    assert '"cocoa butter" is not written: its parent' in caplog.text


def test_another_ontology_takes_the_additions_as_a_module(onto):
    result, module = result_for(onto), onto.world.get_ontology("http://example.org/more#")
    assert (len(result.apply(module)), result.apply(module)) == (7, [])
    assert {entity.iri for entity in module.classes()} == {BUTTER, SHEA}


def test_a_graph_gets_what_a_file_gets_and_only_once(graph, tmp_path):
    size, result = len(graph), result_for(graph)
    assert len(graph) == size
    (file,) = result.save(tmp_path / "grown.owl")
    assert (len(result.apply(graph)), result.apply(graph)) == (7, [])
    assert isomorphic(graph, rdflib.Graph().parse(file, format="xml"))
    assert Decimal("0.91") in {value.toPython() for value in graph.objects(None, rdflib.URIRef(OE + "confidence"))}


def test_equal_graphs_have_equal_digests_whatever_their_blank_nodes(graph):
    copy = rdflib.Graph().parse(data=graph.serialize(format="nt"), format="nt")
    assert ontology_from_live(copy).digest == ontology_from_live(graph).digest


def test_a_files_result_goes_into_an_empty_graph(tmp_path):
    graph = rdflib.Graph()
    Result([replace(PROPOSALS[0], run=None)], sample(tmp_path, "omn")).apply(graph)
    assert graph.value(rdflib.URIRef(BUTTER), rdflib.RDFS.subClassOf) == rdflib.URIRef(FAT)


def test_by_default_a_live_object_is_saved_as_a_file_that_owlready2_loads(onto, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (file,) = result_for(onto).save()
    assert (str(file), file.read_bytes()[:5]) == ("ex.enriched.owl", b"<?xml")
    assert_grown(loaded(file.read_bytes()).world)


def test_another_object_is_refused_by_name(onto):
    with pytest.raises(UsageError, match="a World is not a live ontology"):
        ontology_from_live(onto.world)
