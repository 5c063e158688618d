"""Words, sentences, tags, embeddings and WordNet."""
