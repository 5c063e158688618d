"""Assertions between individuals, and restrictions between classes."""
