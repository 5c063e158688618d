import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.branch import allowed_classes
from onto_enrich.ontology.guard import guard
from onto_enrich.ontology.load import load_ontology, ontology_from_bytes
from tests.ontology.reading import EX, PREFIXES, accepted, new, turtle

ROOTS = {
    "RDF/XML": '<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><Description xmlns:x="a:" x:p="{}"/></RDF>',
    "OWL/XML": '<Ontology xmlns="a:b"><Declaration><Class IRI="{}"/></Declaration></Ontology>',
}
NESTED = '<!ENTITY e0 "text">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


@pytest.mark.parametrize("root", ROOTS.values(), ids=ROOTS)
@pytest.mark.parametrize(
    ("declarations", "use", "message"),
    [
        (NESTED, "&e12;", "expand past the limit"),
        (NESTED, "unused", "expand past the limit"),
        (f'<!ENTITY e "{"x" * 50_000}">', "&e;" * 1000, "expand past the limit"),
        ('<!ENTITY a "&b;"><!ENTITY b "&a;">', "&a;", "refers to itself"),
        ('<!ENTITY e SYSTEM "notes.txt">', "&e;", "is external"),
        ('<!ENTITY % e SYSTEM "notes.txt"> %e;', "a", "is external"),
    ],
    ids=["nested", "unused", "repeated", "circular", "external", "external parameter"],
)
def test_entities_past_the_limits_are_refused(root, declarations, use, message):
    with pytest.raises(OntoEnrichError, match=f"line 1: .*{message}"):
        ontology_from_bytes(f"<!DOCTYPE r [{declarations}]>{root.format(use)}".encode(), "o.owl")


def test_nothing_is_fetched(tmp_path, caplog):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/other"
        try:
            for text in (
                f"{PREFIXES} <a:o> owl:imports <{url}> .",
                f"Ontology: <a:o> Import: <{url}>",
                f"format-version: 1.2\nimport: {url}\n",
                f'<!DOCTYPE r SYSTEM "{url}"><Ontology xmlns="a:b"><Import>{url}</Import></Ontology>',
            ):
                caplog.clear()
                (tmp_path / "o.owl").write_text(text)
                load_ontology(tmp_path / "o.owl")
                assert url in caplog.text
            with pytest.raises(OntoEnrichError, match="@context is in another document"):
                ontology_from_bytes(f'{{"@context": "{url}", "@id": "a:b"}}'.encode(), "o.jsonld")
        finally:
            server.shutdown()
    assert not requests


def test_a_long_chain_and_a_cycle():
    ontology = turtle("".join(f":K{n} rdfs:subClassOf :K{(n + 1) % 5000} ." for n in range(5000)))
    assert len(ontology.index.ancestors(EX + "K0")) == len(allowed_classes(ontology, [EX + "K7"], [])) == 5000
    assert accepted(guard([new("leaf", "K0")], ontology.index)) == [True]


def test_circular_lists_and_expressions_end():
    body = ":A owl:equivalentClass _:x . _:x owl:intersectionOf _:l . _:l rdf:first :B ; rdf:rest _:m ."
    body += " _:m rdf:first _:x ; rdf:rest _:l ."
    assert turtle(body).index.classes[EX + "A"].parents == (EX + "B",)


@pytest.mark.parametrize(
    "text",
    [
        f"Ontology(SubClassOf(<a:a> {'ObjectComplementOf(' * 20_000}<a:b>{')' * 20_000}))",
        f"Ontology: Class: A SubClassOf: {'(' * 20_000}B{')' * 20_000}",
    ],
    ids=["functional", "Manchester"],
)
def test_endless_nesting_is_refused(text):
    with pytest.raises(OntoEnrichError, match="nested"):
        ontology_from_bytes(text.encode(), "o.owl")
