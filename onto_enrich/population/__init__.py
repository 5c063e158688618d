"""From names to new individuals."""
