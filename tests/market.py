"""A small ontology and a few model-written documents, for whole runs that are quick."""

from pathlib import Path

from onto_enrich.inputs import open_corpus
from onto_enrich.ontology.load import ontology_from_bytes
from onto_enrich.options import Options

EXAMPLE = Path(__file__).parents[1] / "ontologies" / "example"
NAMESPACE = "https://example.org/market#"
CLASSES = {
    "commodity": "",
    "grain": "commodity",
    "wheat": "grain",
    "rice": "grain",
    "metal": "commodity",
    "copper": "metal",
    "gold": "metal",
    "fuel": "commodity",
    "gasoline": "fuel",
    "coal": "fuel",
    "place": "",
    "country": "place",
    "city": "place",
    "river": "place",
    "organisation": "",
    "company": "organisation",
    "bank": "organisation",
    "machine": "",
    "turbine": "machine",
    "pump": "machine",
    "ship": "",
    "tanker": "ship",
}
INDIVIDUALS = {"Brazil": "country", "Chile": "country", "London": "city", "Cargill": "company"}
TEXTS = [
    "Barley is a grain that brewers turn into malt. Farmers in Canada grow barley and durum wheat on the plains. "
    "Mills buy durum wheat for pasta. Canada is a country with long winters.",
    "Zinc is a metal that protects steel from rust. Mines in Peru produce metals such as copper, zinc and nickel. "
    "The price of zinc fell in March. Peru is a country in the Andes.",
    "Kerosene is a fuel for lamps and stoves. Airlines buy jet fuel months ahead. A refinery makes fuels such as "
    "gasoline, kerosene and jet fuel. Much of it is sold in Hamburg, a city on the Elbe.",
    "A container ship carries boxes between ports. The largest container ships call at Hamburg. "
    "Norvik Trading Ltd is a company that charters container ships. Norvik said that trade with Canada had grown.",
    "A wind turbine is a machine that makes power. Wind turbines stand along the coast of Peru. "
    "A steam turbine is a turbine that burns nothing itself. Power stations run steam turbines on coal.",
    "Exports of barley and durum wheat rose last year. Traders also sold more zinc and nickel. "
    "The cost of jet fuel and kerosene rose with them. Each container ship now waits a week at Hamburg.",
]


def iri(label):
    return NAMESPACE + "".join(word[0].upper() + word[1:] for word in label.split())


def turtle(classes=CLASSES, individuals=INDIVIDUALS, more=""):
    """`classes` and `individuals` map each label to that of its parent or class. `more` is further Turtle."""
    lines = [
        f"@prefix : <{NAMESPACE}> .",
        "@prefix owl: <http://www.w3.org/2002/07/owl#> .",
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .",
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .",
        f"<{NAMESPACE[:-1]}> a owl:Ontology .",
    ]
    for label, parent in classes.items():
        link = f" ; rdfs:subClassOf <{iri(parent)}>" if parent else ""
        lines.append(f'<{iri(label)}> a owl:Class ; rdfs:label "{label}"@en{link} .')
    for label, kind in individuals.items():
        lines.append(f'<{iri(label)}> a owl:NamedIndividual, <{iri(kind)}> ; rdfs:label "{label}"@en .')
    return "\n".join([*lines, more, ""])


def ontology(*arguments, **keywords):
    return ontology_from_bytes(turtle(*arguments, **keywords).encode(), "market.ttl")


def laid_out(folder):
    """The paths of the ontology and of the documents, once written in a folder."""
    (folder / "documents").mkdir(parents=True)
    for number, text in enumerate(TEXTS):
        (folder / "documents" / f"{number}.txt").write_text(text, "utf-8")
    (folder / "market.ttl").write_text(turtle(), "utf-8")
    return folder / "market.ttl", folder / "documents"


def indexed(*texts):
    return open_corpus([{"id": str(at), "text": text} for at, text in enumerate(texts)], Options(cache=False))


def places(proposals):
    return {proposal.label: proposal.object_label for proposal in proposals}
