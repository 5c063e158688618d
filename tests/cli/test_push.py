import pyoxigraph as ox
import pytest
import typer
from typer.testing import CliRunner

from onto_enrich.cli.push import push
from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.load import load_ontology
from onto_enrich.result import Result
from tests.connectors import real_servers
from tests.connectors.store_samples import EX, FIRST, FIRST_PROPOSALS, MUSIC

NAMES = ("Band", "Drum", "Singer")
QUADS = list(ox.parse(MUSIC, ox.RdfFormat.TURTLE))
SOURCES = {
    "ttl": MUSIC,
    **{ext: ox.serialize(QUADS, format=ox.RdfFormat.from_extension(ext)).decode() for ext in ("rdf", "nt", "jsonld")},
    "ofn": f"Ontology(<{EX}>\n" + "".join(f"Declaration(Class(<{EX}{name}>))\n" for name in NAMES) + ")\n",
    "omn": f"Ontology: <{EX}>\nObjectProperty: <{EX}plays>\n" + "".join(f"Class: <{EX}{name}>\n" for name in NAMES),
    "owx": f'<?xml version="1.0"?>\n<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="{EX}">\n'
    + "".join(f'<Declaration><Class IRI="{EX}{name}"/></Declaration>\n' for name in NAMES)
    + "</Ontology>\n",
    "obo": "format-version: 1.4\nontology: music\n"
    + "".join(f"\n[Term]\nid: {EX}{name}\nname: {name}\n" for name in NAMES),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with real_servers.oxigraph(tmp_path_factory.mktemp("oxigraph")) as server:
        yield server


def run(*arguments):
    app = typer.Typer()
    app.command()(push)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def result_in(folder, extension):
    source = folder / f"music.{extension}"
    source.write_text(SOURCES[extension], "utf-8")
    return Result(FIRST_PROPOSALS, load_ontology(source))


@pytest.mark.parametrize("module", [False, True])
@pytest.mark.parametrize("extension", SOURCES)
def test_a_file_in_any_syntax_sends_what_its_result_sends(server, tmp_path, extension, module):
    graph, result = f"urn:{extension}:{module}", result_in(tmp_path, extension)
    result.push(server.data, graph=f"{graph}:direct")
    run(result.save(module=module)[0], "--endpoint", server.data, "--graph", graph)
    assert server.count(graph, "?axiom <https://w3id.org/onto-enrich#confidence> ?confidence") == 5
    assert server.triples(graph) == server.triples(f"{graph}:direct")


def test_everything_of_an_obo_file_includes_its_individuals(server, tmp_path):
    grown, individuals = result_in(tmp_path, "obo").save()
    pushed = Result([], load_ontology(grown)).push(server.data, graph="urn:whole", everything=True)
    assert pushed.runs == {FIRST.iri: 5}
    assert run(individuals, "--endpoint", server.data, "--graph", "urn:whole").startswith("urn:whole is up to date")


def test_push_and_undo_say_what_they_did(server, tmp_path):
    (file,) = result_in(tmp_path, "ttl").save()
    store = ("--endpoint", server.data, "--graph", "urn:g")
    undo = ("--undo", "first", "--update-endpoint", server.update)
    assert "no axiom from onto-enrich" in run(tmp_path / "music.ttl", *store)
    said = run(file, *store)
    assert said == f"Sent {server.count('urn:g')} triples to urn:g\nRun {FIRST.iri}: 5 annotated axioms\n"
    assert run(file, *store).startswith("urn:g is up to date\n")
    assert run(*store, *undo) == f"Removed run {FIRST.iri} from urn:g\n"
    assert server.count("urn:g") == 0
    assert "nothing to remove" in run(file, *store, *undo)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.ttl --graph urn:g", "No store is named"),
        ("a.ttl --graph grown --endpoint STORE", "give a full IRI"),
        ("a.ttl --graph urn:g --endpoint STORE?default", "leave that to --graph"),
        ("missing.ttl --graph urn:g --endpoint STORE", "missing.ttl"),
        ("--graph urn:g --endpoint STORE", "Name the ONTOLOGY"),
        ("--graph urn:g --endpoint STORE --undo first", "needs --update-endpoint"),
        ("--graph urn:g --endpoint STORE --undo first --all", "neither --all"),
    ],
)
def test_mistakes(server, arguments, message):
    with pytest.raises(OntoEnrichError, match=message):
        run(*arguments.replace("STORE", server.data).split())
