"""Writing additions into an ontology's own bytes, one module for each syntax."""
