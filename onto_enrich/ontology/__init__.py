"""Reading, indexing, guarding and writing ontologies."""
