"""Reading documents, and indexing their terms and names."""
