"""The ranges of numeric IDs that an OBO-style project allots to its editors."""

import re
from dataclasses import dataclass
from pathlib import Path

from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.ontology.iris import split_iri
from onto_enrich.ontology.naming import Naming, Style
from onto_enrich.ontology.read.text import decoded
from onto_enrich.ontology.sources import read_file

_BOUND = re.compile(r'([<>]=?)\s*"?(\d+)')
_COMMENT = re.compile(r"^\s*#.*", re.MULTILINE)


@dataclass(frozen=True)
class IdRange:
    owner: str
    numbers: range
    naming: Naming
    file: Path


def id_ranges(ontology_path: Path | None, naming: Naming) -> list[IdRange]:
    """The ranges in each `*idranges*` file beside the ontology or, for a module, in the folder above."""
    folders = [ontology_path.resolve().parent, ontology_path.resolve().parent.parent] if ontology_path else []
    for folder in folders:
        if files := sorted(file for pattern in ("*idranges.*", "*id-ranges.*") for file in folder.glob(pattern)):
            return [found for file in files if file.suffix in (".owl", ".omn") for found in _read(file, naming)]
    return []


def ranges_of(owner: str, ranges: list[IdRange], name: str) -> list[IdRange]:
    """The ranges allotted to `owner`: the whole name in any case, or a part that fits only one."""
    if not ranges:
        raise UsageError(f"{name}: --id-range needs a NAME-idranges.owl file with ranges, beside the ontology")
    wanted = owner.casefold().strip()
    found = [r for r in ranges if r.owner.casefold() == wanted] or [r for r in ranges if wanted in r.owner.casefold()]
    if len({r.owner for r in found}) != 1:
        owners = ", ".join(dict.fromkeys(r.owner for r in found or ranges))
        problem = "several ranges match" if found else "no range is allotted to"
        raise UsageError(f'{ranges[0].file}: {problem} "{owner}"; choose one of: {owners}')
    return found


def _read(file: Path, naming: Naming) -> list[IdRange]:
    header, *frames = re.split(r"^\s*Datatype:", _COMMENT.sub("", decoded(read_file(file), str(file))), flags=re.M)
    stem, digits = _value(header, "idprefix", "IAO_0000599"), _value(header, "iddigits", "IAO_0000596")
    # The ontology's own terms outrank a header that still has an old address for the same prefix.
    if stem and not (naming.style is Style.NUMERIC and naming.prefix == split_iri(stem + "0")[1][:-1]):
        namespace, name = split_iri(stem + "0")
        naming = Naming(namespace, Style.NUMERIC, name[:-1], int(digits) if digits.isdecimal() else 7)
    ranges = []
    for frame in frames:
        bounds = {sign: int(number) for sign, number in _BOUND.findall(frame.partition("EquivalentTo:")[2])}
        if owner := _value(frame, "allocatedto", "IAO_0000597"):
            if not (bounds.keys() & {">", ">="} and bounds.keys() & {"<", "<="}) or naming.style is not Style.NUMERIC:
                raise OntoEnrichError(f"{file}: the range of {owner} lacks a bound or an idprefix; mend the file")
            low = bounds[">="] if ">=" in bounds else bounds[">"] + 1
            ranges.append(IdRange(owner, range(low, bounds["<"] if "<" in bounds else bounds["<="] + 1), naming, file))
    return ranges


def _value(frame: str, *keys: str) -> str:
    found = re.search(rf'(?:{"|".join(keys)})[:>]?\s+(?:"([^"]*)"|(\d+))', frame)
    return (found[1] or found[2] or "").strip() if found else ""
