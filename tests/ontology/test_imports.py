from onto_enrich.ontology.load import load_ontology
from tests.ontology.reading import EX, PREFIXES


def write(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(PREFIXES + body)
    return path


def test_imports_are_found_by_catalog_then_by_declared_iri_then_by_name(tmp_path, caplog):
    (tmp_path / "catalog-v001.xml").write_text(
        """<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
        <group xml:base="far%20away/"><uri name="http://x.example/listed" uri="one.ttl"/></group>
        <rewriteURI uriStartString="http://mirror.example/" rewritePrefix="mirror/"/>
        <uri name="http://x.example/gone" uri="gone.ttl"/></catalog>"""
    )
    write(tmp_path / "far away/one.ttl", ":Listed a owl:Class . [] owl:imports <http://mirror.example/deep.ttl> .")
    write(tmp_path / "mirror/deep.ttl", ":Deep a owl:Class . [] owl:imports <http://example.org/o> .")
    write(tmp_path / "src/any.ttl", "<http://x.example/declared> a owl:Ontology . :Declared a owl:Class .")
    write(tmp_path / "src/imports/named.ttl", ":Named a owl:Class .")
    write(tmp_path / "src/gone.ttl", "<http://elsewhere.example/> a owl:Ontology . :Stranger a owl:Class .")
    (tmp_path / "src/broken.owl").write_text("not an ontology")
    imports = ", ".join(f"<http://x.example/{name}>" for name in ("listed", "declared", "named", "gone"))
    main = f"<http://example.org/o> a owl:Ontology ; owl:imports {imports} ."
    main += ":Own rdfs:subClassOf :Deep . :Deep a owl:Class ."
    classes = load_ontology(write(tmp_path / "src/main.ttl", main)).index.classes
    assert {entity.label for entity in classes.values() if entity.imported} == {"Listed", "Deep", "Declared", "Named"}
    assert not classes[EX + "Own"].imported
    assert [message.rpartition(": ")[2] for message in caplog.messages] == ["http://x.example/gone"]


def test_blank_nodes_of_two_files_stay_apart(tmp_path):
    some = ":{0} a owl:Class ; rdfs:subClassOf _:r . _:r owl:onProperty :p ; owl:someValuesFrom :{0}Part ."
    write(tmp_path / "b.ttl", some.format("B"))
    index = load_ontology(write(tmp_path / "a.ttl", some.format("A") + "<a:o> owl:imports <b.ttl> .")).index
    assert index.restrictions == ((EX + "A", EX + "p", EX + "APart"), (EX + "B", EX + "p", EX + "BPart"))


def test_the_individuals_beside_an_obo_file_are_known(tmp_path):
    (tmp_path / "x.obo").write_text("ontology: x\n[Term]\nid: X:0000001\n")
    write(tmp_path / "x.individuals.owl", "obo:X_0000002 a obo:X_0000001 ; rdfs:label 'Daisy' .")
    assert "daisy" in load_ontology(tmp_path / "x.obo").index.known


def test_a_broken_catalog_is_named(tmp_path, caplog):
    (tmp_path / "catalog-v001.xml").write_text("<catalog>\n<uri")
    load_ontology(write(tmp_path / "a.ttl", "<a:o> owl:imports <a:b> ."))
    assert "catalog-v001.xml, line 2: not valid XML" in caplog.text
