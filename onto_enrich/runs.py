"""The record of what made a run's proposals."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import fields
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import PurePath

from onto_enrich.connectors.secrets import public_url
from onto_enrich.errors import UsageError
from onto_enrich.options import Options
from onto_enrich.proposals.records import Run

# These are recorded as a hash of their content, or by name, or do not affect results.
_NOT_RECORDED = {"terms", "names", "background", "decisions", "model", "cache", "jobs", "scheduler"}


def digest(texts: Iterable[str]) -> str:
    total = hashlib.sha256()
    for text in texts:
        total.update(text.encode("utf-8", "replace") + b"\0")
    return total.hexdigest()


def describe_run(command: str, options: Options, model: str, language: str, inputs: Mapping[str, str]) -> Run:
    """Its IRI follows from all that affects the results, and so not from the time. It holds no path or secret."""
    settings = {"command": command} | ({} if language == "en" else {"language": language})
    for name in (field.name for field in fields(Options) if field.name not in _NOT_RECORDED):
        value = getattr(options, name)
        if name == "min_confidence" or (value != getattr(Options, name) and value not in ((), [])):
            settings[name.replace("_", "-")] = _public(name, value)
    release = version("onto-enrich")
    identity = digest([json.dumps([release, model, inputs, settings], sort_keys=True)])[:20]
    return Run(f"urn:onto-enrich:run:{identity}", release, model, _now(), dict(inputs), settings)


def _public(name: str, value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(value)
    if name in ("search", "reference", "nlp"):
        return public_url(str(value)) if "://" in str(value) else PurePath(str(value)).name
    return str(value).lower() if isinstance(value, bool) else str(value)


def _now() -> str:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        moment = datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC)
    except ValueError, OverflowError, OSError:
        raise UsageError(f"SOURCE_DATE_EPOCH={epoch} is not a number of seconds since 1970") from None
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")
