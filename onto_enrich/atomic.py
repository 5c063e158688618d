"""Writing a file so that it is always either the old one or the new one."""

import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from onto_enrich.errors import OntoEnrichError


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace the file at `path`. Ctrl-C, a kill or a full disk leaves the old one whole.

    The file keeps its mode and, where allowed, its owner; a symbolic link keeps pointing to it. Missing folders are
    made. Raises `OntoEnrichError` if the file cannot be written.
    """
    try:
        old = os.stat(path) if os.path.exists(path) else None
        if old and not stat.S_ISREG(old.st_mode):
            Path(path).write_bytes(content)  # a pipe or /dev/null must be written to, never replaced
        elif old and not os.access(path, os.W_OK):
            raise OntoEnrichError(f"{path}: the file is read-only; make it writable or name another")
        else:
            _replace(Path(os.path.realpath(path)), content, old)
    except OSError as error:
        raise OntoEnrichError(
            f"{path}: cannot be written ({error.strerror}); mend that or name another file"
        ) from error


def _replace(target: Path, content: bytes, old: os.stat_result | None) -> None:
    if not target.parent.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        with open(draft, "xb") as file:
            if old:
                with suppress(OSError, AttributeError):  # only root may give a file away, and Windows has no owners
                    os.chown(draft, -1, old.st_gid)
                    os.chown(draft, old.st_uid, -1)
                os.chmod(draft, stat.S_IMODE(old.st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
