"""From feature-selected terms to new classes."""
