"""Grow an OWL ontology from documents, with provenance and confidence on every axiom."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from onto_enrich.applying import apply_proposals as apply
    from onto_enrich.errors import OntoEnrichError
    from onto_enrich.evaluation import evaluate
    from onto_enrich.listing import terms
    from onto_enrich.pipeline import enrich, grow, populate, relate
    from onto_enrich.proposals.records import Proposal
    from onto_enrich.result import Result

__all__ = [
    "OntoEnrichError",
    "Proposal",
    "Result",
    "apply",
    "enrich",
    "evaluate",
    "grow",
    "populate",
    "relate",
    "terms",
]

_HOMES = {
    "OntoEnrichError": "errors.OntoEnrichError",
    "Proposal": "proposals.records.Proposal",
    "Result": "result.Result",
    "apply": "applying.apply_proposals",
    "enrich": "pipeline.enrich",
    "evaluate": "evaluation.evaluate",
    "grow": "pipeline.grow",
    "populate": "pipeline.populate",
    "relate": "pipeline.relate",
    "terms": "listing.terms",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Import a public name at its first use, so that importing the package costs nothing."""
        if name == "__version__":
            return import_module("importlib.metadata").version("onto-enrich")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, _, attribute = _HOMES[name].rpartition(".")
        return getattr(import_module(f"{__name__}.{module}"), attribute)


__version__: str


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, "__version__"})
