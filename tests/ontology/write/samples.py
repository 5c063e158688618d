"""One small ontology in every syntax, and proposals of every kind for it."""

from dataclasses import replace

from onto_enrich.ontology.load import load_ontology
from onto_enrich.proposals.records import SUBCLASS_OF, TYPE, Evidence, Kind, Proposal, Run, Status, proposal_id

IRI = "http://purl.obolibrary.org/obo/ex.owl"
EX = "http://purl.obolibrary.org/obo/EX_"
FOOD, FAT, PLACE, MADE_IN, BUTTER, SHEA, GHANA, ACCRA = (f"{EX}000000{number}" for number in range(1, 9))
OE = "https://w3id.org/onto-enrich#"
PREFIXES = {
    "ex": EX,
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "obo": "http://purl.obolibrary.org/obo/",
}
OWL, RDFS = PREFIXES["owl"], PREFIXES["rdfs"]
_ENTITIES = [
    (FOOD, "Class", "food"),
    (FAT, "Class", "fat"),
    (PLACE, "Class", "place"),
    (MADE_IN, "ObjectProperty", "made in"),
]


def _prefixes(form):
    return "".join(form.format(*pair) for pair in PREFIXES.items())


def _entities(form):
    return "".join(form.format(*entity) for entity in _ENTITIES)


SAMPLES = {
    "ttl": _prefixes("@prefix {}: <{}> .\n")
    + f'<{IRI}> a owl:Ontology ; rdfs:comment "007"^^xsd:integer, 1.0E0, "2020-01-01+00:00"^^xsd:date .\n'
    + _entities('<{}> a owl:{} ; rdfs:label "{}" .\n')
    + f"<{FAT}> rdfs:subClassOf <{FOOD}> .\n# the end\n",
    "nt": f"<{IRI}> <{TYPE}> <{OWL}Ontology> .\n"
    + _entities(f'<{{0}}> <{TYPE}> <{OWL}{{1}}> .\n<{{0}}> <{RDFS}label> "{{2}}" .\n')
    + f"<{FAT}> <{SUBCLASS_OF}> <{FOOD}> .\n",
    "rdf": '<?xml version="1.0"?>\n<rdf:RDF'
    + _prefixes(' xmlns:{}="{}"')
    + f'>\n  <owl:Ontology rdf:about="{IRI}"/>\n'
    + _entities('  <owl:{1} rdf:about="{0}"><rdfs:label>{2}</rdfs:label></owl:{1}>\n')
    + f'  <rdf:Description rdf:about="{FAT}"><rdfs:subClassOf rdf:resource="{FOOD}"/></rdf:Description>\n'
    + "</rdf:RDF>\n<!-- it ends with </rdf:RDF> -->\n",
    "ofn": _prefixes("Prefix({}:=<{}>)\n")
    + f'Ontology(<{IRI}>\nAnnotation(rdfs:comment "a \\") and a # sign")\n'
    + _entities('Declaration({1}(<{0}>))\nAnnotationAssertion(rdfs:label <{0}> "{2}")\n')
    + f'SubClassOf(<{FAT}> <{FOOD}>)\n)\n# the end (really) "\n',
    "owx": f'<?xml version="1.0"?>\n<Ontology xmlns="{OWL}" xml:base="{IRI}" ontologyIRI="{IRI}">\n'
    + _entities(
        '\t<Declaration><{1} IRI="{0}"/></Declaration>\n\t<AnnotationAssertion>'
        f'<AnnotationProperty IRI="{RDFS}label"/><IRI>{{0}}</IRI><Literal>{{2}}</Literal></AnnotationAssertion>\n'
    )
    + f'\t<SubClassOf><Class IRI="{FAT}"/><Class IRI="{FOOD}"/></SubClassOf>\n</Ontology>\n<!-- </Ontology> -->\n',
    "omn": _prefixes("Prefix: {}: <{}>\n")
    + f"Ontology: <{IRI}>\n"
    + _entities('{1}: <{0}>\n    Annotations: rdfs:label "{2}"\n')
    + f"Class: <{FAT}>\n    SubClassOf: <{FOOD}>\n",
    "obo": "format-version: 1.2\ndefault-namespace: ex\nontology: ex\n\n"
    "[Term]\nid: EX:0000001\nname: food\n\n"
    "[Term]\nid: EX:0000002\nname: fat\nnamespace: lipids\nis_a: EX:0000001 ! food\n\n"
    "[Term]\nid: EX:0000003\nname: place\n\n"
    "[Typedef]\nid: made_in\nname: made in\nxref: EX:0000004\n",
    "jsonld": f'{{\n  "@context": {{"owl": "{OWL}", "rdfs": "{RDFS}"}},\n  "@graph": [\n'
    + _entities('    {{"@id": "{}", "@type": "owl:{}", "rdfs:label": "{}"}},\n')
    + f'    {{"@id": "{FAT}", "rdfs:subClassOf": {{"@id": "{FOOD}"}}}},\n'
    + f'    {{"@id": "{IRI}", "@type": "owl:Ontology"}}\n  ]\n}}\n',
}
RUN = Run("urn:onto-enrich:run:1", "0.1.0", "a/model", "2027-01-04T12:00:00Z", {"corpus": "c0"}, {"rank": "2"})
QUOTE = 'Cocoa "butter" <b> & fats, 50% {w/w} -- C:\\new ]]> ! Ångström 🍫\nsell well.'


def proposal(kind, label, subject, target, predicate="", **fields):
    predicate = predicate or {"class": SUBCLASS_OF, "individual": TYPE}.get(kind, "")
    made = Proposal(
        id=proposal_id(Kind(kind), label, predicate, target),
        kind=Kind(kind),
        label=label,
        subject=subject,
        predicate=predicate,
        object=target,
        confidence=0.91,
        status=Status.ACCEPTED,
        method="head word",
        evidence=(Evidence("news/12.txt", 40, 40 + len(QUOTE), QUOTE),),
        run=RUN,
    )
    return replace(made, **fields)


PROPOSALS = [
    proposal("class", "cocoa butter", BUTTER, FAT, synonyms=("theobroma oil",), close_match="http://example.org/a#b"),
    proposal("class", "shea blend", SHEA, BUTTER, definition="A mix.", reviewed=True, confidence=0.8),
    proposal("synonym", "lipid", FAT, FAT),
    proposal("restriction", "fat", FAT, PLACE, MADE_IN, confidence=0.4, reviewed=True),
    proposal("individual", "Ghana", GHANA, PLACE),
    proposal("individual", "Accra blend", ACCRA, SHEA, confidence=0.75),
    proposal("relation", "Accra blend", ACCRA, GHANA, MADE_IN, confidence=0.7),
]


def sample(folder, suffix, content=None):
    """Load a sample, or other content, from a file in `folder`."""
    content = SAMPLES[suffix] if content is None else content
    path = folder / f"ex.{suffix}"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_ontology(path)
