"""Limiting a run to branches of the class hierarchy."""

import difflib
import re
from collections.abc import Sequence

from onto_enrich.errors import UsageError
from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.hierarchy import Hierarchy
from onto_enrich.ontology.iris import DEFAULT_BASE, split_iri
from onto_enrich.ontology.load import Ontology


def allowed_classes(ontology: Ontology, under: Sequence[str], not_under: Sequence[str]) -> frozenset[str] | None:
    """The classes that may be parents, each branch with its root; `None` if nothing limits them.

    Raises `UsageError` for a class that is unknown or ambiguous, and when no class is left.
    """
    if not under and not not_under:
        return None
    hierarchy = Hierarchy(ontology.index)

    def branches(names: Sequence[str]) -> set[str]:
        return hierarchy.below(*(find_class(ontology, name) for name in ([names] if isinstance(names, str) else names)))

    allowed = frozenset(ontology.index.classes.keys() - branches(not_under))
    if not (allowed := allowed & branches(under) if under else allowed):
        raise UsageError(f"{ontology.name}: --not-under leaves no class to work on; name a smaller branch")
    return allowed


def find_class(ontology: Ontology, name: str) -> str:
    """The IRI of the class that an IRI, CURIE, label, local name or synonym stands for, tried in that order."""
    classes = ontology.index.classes
    name = name.strip().removeprefix("<").removesuffix(">")
    prefix, colon, local = name.partition(":")
    spellings = (
        name,
        DEFAULT_BASE + name,
        *(namespace + local for namespace in _namespaces(ontology, prefix) if colon),
    )
    if found := [iri for iri in spellings if iri in classes]:
        return found[0]
    key = phrase_key(name)
    found = (
        [iri for iri, entity in classes.items() if entity.label == name]
        or [iri for iri in classes if split_iri(iri)[1] in (name, f"{prefix}_{local}")]
        or [iri for iri, entity in classes.items() if phrase_key(entity.label) == key]
        or [iri for iri in ontology.index.known.get(key, ()) if iri in classes]
        or [iri for iri in classes if colon and split_iri(iri)[1] == local and not _namespaces(ontology, prefix)]
    )
    found = [iri for iri in found if not classes[iri].obsolete] or found
    found = [iri for iri in found if not classes[iri].imported] or found
    if len(found) > 1:
        raise UsageError(f'{ontology.name}: "{name}" names several classes; give one of {", ".join(found[:8])}')
    if not found:
        near = difflib.get_close_matches(name, {entity.label for entity in classes.values()})
        hint = (
            "did you mean " + " or ".join(f'"{label}"' for label in near) + "?"
            if near
            else "give an IRI, CURIE or label"
        )
        raise UsageError(f'{ontology.name}: no class "{name}"; {hint}')
    return found[0]


def _namespaces(ontology: Ontology, prefix: str) -> list[str]:
    """What the file binds a prefix to, in the way of any syntax."""
    p = re.escape(prefix)
    forms = (
        rf"(?i:prefix)[\s:(]+{p}:\s*=?\s*<([^>]*)>",
        rf"""xmlns{":" if prefix else ""}{p}\s*=\s*["']([^"']*)""",
        rf'Prefix\s+name="{p}"\s+IRI="([^"]*)',
        rf'"{p}"\s*:\s*"([^"]*)',
        rf"idspace:\s+{p}\s+(\S+)",
    )
    head = ontology.content[: 1 << 18].decode("utf-8", "replace")
    return [namespace for form in forms for namespace in re.findall(form, head)]
