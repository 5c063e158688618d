"""owlready2, rdflib, triple stores and search engines."""
