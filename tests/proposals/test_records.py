from dataclasses import replace

import pytest

from tests.ontology.reading import new


def test_a_quick_copy_is_what_replace_makes():
    calf = new("calf", "Cow")
    assert calf.but(note="young", confidence=0.5) == replace(calf, note="young", confidence=0.5) != calf


def test_a_quick_copy_refuses_an_unknown_field():
    with pytest.raises(TypeError, match="no field 'notes'"):
        new("calf", "Cow").but(notes="young")
