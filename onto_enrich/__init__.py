"""Grow an OWL ontology from documents, with provenance and confidence on every axiom."""
