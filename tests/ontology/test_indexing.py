from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.iris import OBO_IN_OWL, OURS
from onto_enrich.proposals.records import SUBCLASS_OF
from tests.ontology.reading import EX, OBO, ex, turtle


def knows(index, phrase):
    return phrase_key(phrase) in index.known


def test_phrases_are_known_in_the_language_of_the_corpus():
    body = """:A a owl:Class ; rdfs:label "lorry"@en-GB, "Laster"@de ; skos:altLabel "truck", "camion"@fr ; :aka "rig" .
        :aka rdfs:label "alternative name" . :RedWine a owl:Class ; rdfs:label "Rotwein"@de ."""
    english, german = turtle(body).index, turtle(body, "de").index
    assert set(english.known) == {"lorry", "truck", "rig", "red wine"}
    assert set(german.known) == {"laster", "truck", "rig", "rotwein"}


def test_labels_and_definitions_do_not_depend_on_the_order_of_triples():
    facts = ['rdfs:label "b"', 'rdfs:label "a"', 'rdfs:comment "a remark"', 'obo:IAO_0000115 "the definition"']
    for order in (facts, facts[::-1]):
        entity = turtle(f":A a owl:Class ; {' ; '.join(order)} .").index.classes[EX + "A"]
        assert (entity.label, entity.synonyms, entity.definition) == ("a", ("b",), "the definition")


def test_obsolete_terms_are_known_without_their_prefix():
    index = turtle("""obo:X_0000001 a owl:Class ; rdfs:label "obsolete seed coat" ; owl:deprecated true .
        :Tech a owl:Class ; rdfs:label "obsolete technology" ; owl:deprecated false .""").index
    assert index.classes[OBO + "X_0000001"].obsolete and knows(index, "seed coats")
    assert not index.classes[EX + "Tech"].obsolete and not knows(index, "technology")


def test_a_schema_org_vocabulary():
    index = turtle(""":CreativeWork a rdfs:Class ; rdfs:label "CreativeWork" ; owl:equivalentClass <a:Work> .
        <a:Work> a rdfs:Class .
        :Person a rdfs:Class . schema:Text a rdfs:Class, schema:DataType .
        :author a rdf:Property ; schema:domainIncludes :CreativeWork ; schema:rangeIncludes :Person .
        :title a rdf:Property ; schema:rangeIncludes schema:Text .""").index
    assert index.classes[EX + "CreativeWork"].label == "Creative Work" and "a:Work" not in index.classes
    (author,) = index.properties.values()
    assert (author.domains, author.usual_domains) == ((), {EX + "CreativeWork"})


def test_parents_are_always_classes_of_the_index():
    index = turtle(
        ":A rdfs:subClassOf owl:Thing, <a:Far>, :A, [ a owl:Restriction ] . :x a :Undeclared, owl:Thing ."
    ).index
    assert index.classes[EX + "A"].parents == ("a:Far",) and index.classes["a:Far"].imported
    assert index.individuals[EX + "x"].parents == (EX + "Undeclared",) and EX + "Undeclared" in index.classes


def test_class_axioms():
    index = turtle(""":Size owl:equivalentClass [ owl:oneOf (:small :large) ] .
        :Day a owl:Class ; owl:oneOf (:monday) .
        :Pet owl:disjointUnionOf (:Cat :Dog) ; rdfs:subClassOf [ owl:complementOf :Wild ] .
        :Size a owl:Class .""").index
    assert index.enumerated == {EX + "Size", EX + "Day"}
    assert index.individuals[EX + "small"].parents == (EX + "Size",)
    assert set(index.disjoint) == {frozenset(map(ex, pair)) for pair in (("Cat", "Dog"), ("Pet", "Wild"))}
    assert index.classes[EX + "Cat"].parents == (EX + "Pet",)


def test_domains_keep_unions_and_intersections_apart():
    index = turtle(""":p a owl:ObjectProperty ; rdfs:domain [ owl:unionOf (:A :B) ] ; owl:inverseOf :q ;
        rdfs:range owl:Thing, [ owl:intersectionOf (:C :D) ] . :q a owl:ObjectProperty . :x a :A ; :p :y .""").index
    link = index.properties[EX + "p"]
    assert (link.domains, link.ranges) == (({EX + "A", EX + "B"},), ({EX + "C"}, {EX + "D"}))
    assert index.properties[EX + "q"].inverses == (EX + "p",)
    assert index.facts == ((EX + "x", EX + "p", EX + "y"),)


def test_earlier_additions_are_unreviewed_and_their_run_is_no_entity():
    axiom = "[] a owl:Axiom ; owl:annotatedProperty rdfs:subClassOf ; owl:annotatedTarget :Top ;"
    axiom += "oe:confidence 0.8 ; oe:run :run ;"
    index = turtle(f"""{axiom} owl:annotatedSource :A . {axiom} owl:annotatedSource :B ; oe:reviewed true .
        :run a owl:NamedIndividual ; oe:version "1" . oe:confidence a owl:AnnotationProperty .
        oe:Run a owl:Class .""").index
    assert index.unreviewed == {(EX + "A", SUBCLASS_OF, EX + "Top")}
    assert list(index.classes) == [EX + "A", EX + "B", EX + "Top"] and not index.individuals


def test_a_foreign_equivalent_is_no_second_class_even_as_a_parent():
    index = turtle(""":Organisation a owl:Class ; rdfs:label "organisation" ; owl:equivalentClass schema:Organization .
        :Club rdfs:subClassOf schema:Organization . :un a schema:Organization .""").index
    assert index.classes.keys() == {EX + "Organisation", EX + "Club"}
    assert index.classes[EX + "Club"].parents == index.individuals[EX + "un"].parents == (EX + "Organisation",)


def test_additions_stay_unreviewed_after_the_owl_api_converted_them_from_obo():
    index = turtle(f""":A rdfs:subClassOf :B . [] owl:annotatedSource :A ; owl:annotatedProperty rdfs:subClassOf ;
        owl:annotatedTarget :B ; <{OBO_IN_OWL}{OURS}confidence> "0.8" .""").index
    assert index.provisional == {EX + "A": 0.8}
