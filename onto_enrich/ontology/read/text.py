"""A file's bytes as text, and faults at a line of it."""

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.syntax import Syntax


def broken(name: str, syntax: Syntax, line: int | None, cause: str) -> OntoEnrichError:
    """The error for a file that does not parse."""
    place = f"{name}, line {line}" if line else name
    cause = "".join(c if c.isprintable() else "?" for c in " ".join(cause.split())[:200])
    return OntoEnrichError(f"{place}: not valid {syntax.value}: {cause.rstrip('.')}; mend the file and run again")


def decoded(content: bytes, name: str, encoding: str = "utf-8-sig") -> str:
    """The text of a file. Every syntax but XML is UTF-8 by its specification."""
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise OntoEnrichError(f"{name}, line {line}: not {error.encoding.upper()} text; save it as UTF-8") from None
    except LookupError:
        raise OntoEnrichError(f"{name}, line 1: unknown encoding {encoding}; save the file as UTF-8") from None
