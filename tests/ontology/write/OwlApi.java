import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.RDFJsonLDDocumentFormat;
import org.semanticweb.owlapi.io.*;
import org.semanticweb.owlapi.model.*;

/**
 * Loads ontologies as Protégé does. Reads lines of "file, tab, file to save it to (or nothing)" and answers each with a
 * line of JSON. An import is looked for beside the file, under the last part of its IRI, and is never fetched.
 */
public class OwlApi {
    public static void main(String[] arguments) throws Exception {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        var json = new ObjectMapper();
        for (String line; (line = requests.readLine()) != null; ) {
            try {
                answers.println(json.writeValueAsString(load(line.split("\t"))));
            } catch (Exception error) {
                answers.println(json.writeValueAsString(Map.of("error", error.toString())));
            }
        }
    }

    static Map<String, Object> load(String[] paths) throws Exception {
        var file = new File(paths[0]);
        var manager = OWLManager.createOWLOntologyManager();
        manager.getIRIMappers().add(iri -> IRI.create(new File(file.getParentFile(), new File(iri.toString()).getName())));
        var settings = new OWLOntologyLoaderConfiguration()
            .setMissingImportHandlingStrategy(MissingImportHandlingStrategy.SILENT);
        manager.setOntologyLoaderConfiguration(settings);
        // Left to guess, the OWL API tries RDF/JSON on any JSON object, and gives up.
        var format = paths[0].endsWith(".jsonld") ? new RDFJsonLDDocumentFormat() : null;
        var ontology = manager.loadOntologyFromOntologyDocument(new FileDocumentSource(file, format), settings);
        if (paths.length > 1) ontology.saveOntology(new FileDocumentTarget(new File(paths[1])));
        return Map.of(
            "format", ontology.getFormat().getKey(),
            "iri", ontology.getOntologyID().getOntologyIRI().map(IRI::toString).orElse(""),
            "imports", ontology.importsDeclarations().map(each -> each.getIRI().toString()).toArray(),
            "axioms", ontology.axioms().map(OwlApi::describe).toArray());
    }

    static Map<String, Object> describe(OWLAxiom axiom) {
        var annotations = new TreeMap<String, String>();
        axiom.annotations().forEach(each -> annotations.put(each.getProperty().getIRI().toString(), text(each.getValue())));
        var literal = axiom instanceof OWLAnnotationAssertionAxiom note ? text(note.getValue()) : "";
        return Map.of("axiom", axiom.getAxiomWithoutAnnotations().toString(), "value", literal,
            "annotations", annotations, "logical", axiom.isLogicalAxiom());
    }

    static String text(OWLAnnotationValue value) {
        return value.asLiteral().map(OWLLiteral::getLiteral).orElse(value.toString());
    }
}
