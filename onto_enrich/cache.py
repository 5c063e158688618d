"""A bounded store of bytes on disk, for work that a later run would repeat. No result ever depends on it."""

import hashlib
import logging
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path

LIMIT = 2_000_000_000
_BATCH = 500
_WAIT = 20  # seconds, for another run's write
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, key BLOB UNIQUE, checksum INTEGER, value BLOB);
    CREATE TABLE IF NOT EXISTS uses (id INTEGER PRIMARY KEY, hour INTEGER);
"""
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT}
_DAMAGE |= {sqlite3.SQLITE_READONLY}  # which a damaged header can claim

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cache:
    """With no `folder` it holds nothing and writes nothing. It never raises, and there is nothing to close.

    A namespace should name all that the values depend on besides their keys, such as a model and a version.
    """

    folder: Path | None = None
    limit: int = LIMIT
    _failures: list[str] = field(default_factory=list, repr=False, compare=False)

    def get_many[Key: (str, bytes)](self, namespace: str, keys: Iterable[Key]) -> dict[Key, bytes]:
        """The values of those keys that are stored."""
        found: dict[Key, bytes] = {}
        wanted = {_digest(namespace, key): key for key in keys} if self.folder else {}

        def get(database: sqlite3.Connection) -> None:
            used = []
            for batch in batched(sorted(wanted), _BATCH, strict=False):
                query = f"SELECT id, key, checksum, value FROM entries WHERE key IN ({','.join('?' * len(batch))})"
                for row, digest, checksum, value in database.execute(query, batch).fetchall():
                    if digest in wanted and isinstance(value, bytes) and _checksum(digest, value) == checksum:
                        found[wanted[digest]] = value
                        used.append(row)
            hour = _hour()
            database.executemany("UPDATE uses SET hour = ?1 WHERE id = ?2 AND hour < ?1", ((hour, row) for row in used))

        if wanted:
            self._attempt(get)
        return found

    def put_many[Key: (str, bytes)](
        self, namespace: str, items: Mapping[Key, bytes] | Iterable[tuple[Key, bytes]]
    ) -> None:
        """Store values, and drop those unused for longest if the cache is now too big."""
        if self.folder is None:
            return
        rows = [(_digest(namespace, key), value) for key, value in dict(items).items() if len(value) < self.limit // 4]
        hour = _hour()

        def put(database: sqlite3.Connection) -> None:
            database.executemany(
                "INSERT INTO entries (key, checksum, value) VALUES (?1, ?2, ?3) "
                "ON CONFLICT (key) DO UPDATE SET checksum = ?2, value = ?3",
                ((digest, _checksum(digest, value), value) for digest, value in rows),
            )
            database.executemany(
                "REPLACE INTO uses SELECT id, ? FROM entries WHERE key = ?", ((hour, digest) for digest, _ in rows)
            )
            _trim(database, self.limit)

        if rows:
            self._attempt(put)

    def _attempt(self, work: Callable[[sqlite3.Connection], None], rebuild: bool = True) -> None:
        if self.folder is None or self._failures:
            return
        path = self.folder / "cache-1.sqlite"
        try:
            with closing(_connect(path)) as database, database:
                work(database)
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            damaged = not isinstance(error, OSError) and getattr(error, "sqlite_errorcode", 1) & 0xFF in _DAMAGE
            if damaged and rebuild:
                with suppress(OSError):
                    path.unlink()
                    logger.warning("The cache in %s was damaged, and is being rebuilt", self.folder)
                self._attempt(work, rebuild=False)
            else:
                self._failures.append(str(error))
                logger.warning("Going on without the cache in %s (%s); ONTO_ENRICH_CACHE moves it", self.folder, error)


def open_cache(enabled: bool = True) -> Cache:
    """The user's cache, or one that stores nothing. Nothing is created until it is used."""
    if not enabled:
        return Cache()
    if chosen := os.environ.get("ONTO_ENRICH_CACHE"):
        return Cache(Path(os.path.expanduser(chosen)))
    usual = {"darwin": "~/Library/Caches", "win32": "~/AppData/Local"}.get(sys.platform, "~/.cache")
    return Cache(Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(usual), "onto-enrich"))


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)  # SQLite gives its journal the same mode
    status = path.lstat()
    if sys.platform != "win32" and status.st_uid != os.geteuid():
        raise PermissionError("it belongs to another user")
    if status.st_mode & 0o077:
        path.chmod(0o600)
    database = sqlite3.connect(path, timeout=_WAIT, isolation_level="IMMEDIATE")
    try:
        # A power cut may then damage the file, which only costs a rebuild.
        database.executescript(
            "PRAGMA synchronous = OFF;" + ("" if status.st_size else "PRAGMA auto_vacuum = FULL;") + _SCHEMA
        )
    except BaseException:
        database.close()
        raise
    return database


def _trim(database: sqlite3.Connection, limit: int) -> None:
    size = (
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    oldest = "SELECT id FROM uses ORDER BY hour, id LIMIT (SELECT count(*) / 8 + 1 FROM uses)"
    while database.execute(size).fetchone()[0] > limit:
        database.execute(f"DELETE FROM entries WHERE id IN ({oldest})")
        if not database.execute(f"DELETE FROM uses WHERE id IN ({oldest})").rowcount:
            break


def _digest(namespace: str, key: str | bytes) -> bytes:
    data = key.encode(errors="surrogatepass") if isinstance(key, str) else key
    return hashlib.sha256(namespace.encode() + b"\0" + data).digest()


def _checksum(digest: bytes, value: bytes) -> int:
    """SQLite notices damage to its own structure, but not to a value."""
    return zlib.crc32(value, zlib.crc32(digest))


def _hour() -> int:
    return int(time.time() // 3600)
