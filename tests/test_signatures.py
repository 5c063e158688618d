"""Notebooks and mocks read signatures, which evaluates annotations that a lazy import may have left undefined."""

import inspect

import pytest

import onto_enrich


@pytest.mark.parametrize("name", sorted(set(onto_enrich.__all__) - {"OntoEnrichError"}))
def test_public_signatures_can_be_read(name):
    public = getattr(onto_enrich, name)
    methods = [method for _, method in inspect.getmembers(public, inspect.isfunction)]
    assert all(inspect.signature(function).parameters for function in (public, *methods))
