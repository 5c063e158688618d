"""Which secrets may go to which server, and how they are kept out of messages and files."""

import base64
import netrc
import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from onto_enrich.errors import OntoEnrichError

HIDDEN = "***"
_USER_PART = re.compile(r"^([^/]*//)?[^/?#]*@|^([^/]*//)[^/:]*:(?!\d*(?:[/?#]|$)).*@")
_SECRET_PARAMETER = re.compile(
    r"(?i)([?&][^=&#]*(?:token|key|secret|pass|passw(?:or)?d|pwd|auth|authorization|sig|signature|credentials?)=)([^&#]+)"
)


@dataclass(frozen=True, repr=False)
class Secrets:
    """A user name with a password, or a bearer token."""

    user: str = ""
    password: str = ""
    token: str = ""

    @property
    def basic(self) -> str:
        return base64.b64encode(f"{self.user}:{self.password}".encode()).decode()


def secrets_for(url: str, is_store: bool) -> Secrets | None:
    """The secrets that were meant for the server of `url`.

    Those in the environment go to `ONTO_ENRICH_HOST` if it is set, and else only to a store that is pushed to.
    """
    host = os.environ.get("ONTO_ENRICH_HOST", "").strip()
    if _is_served_by(url, host) if host else is_store:
        user, password, token = (os.environ.get(f"ONTO_ENRICH_{name}", "") for name in ("USER", "PASSWORD", "TOKEN"))
        if token := token.strip():
            if not re.fullmatch(r"[!-~]+", token):
                raise OntoEnrichError(
                    "ONTO_ENRICH_TOKEN has a space or a character outside ASCII: give the token alone"
                )
            return Secrets(token=token)
        if user:
            return Secrets(user, password)
    return _from_netrc(urlsplit(url).hostname or "")


def public_url(url: str) -> str:
    """A URL without its secrets, fit for a message or a file.

    >>> public_url("https://me:pw@example.org/a?id=7&api_key=abc")
    'https://example.org/a?id=7&api_key=***'
    """
    return _SECRET_PARAMETER.sub(rf"\1{HIDDEN}", _USER_PART.sub(r"\1\2", url))


def has_user_part(url: str) -> bool:
    return bool(_USER_PART.match(url))


def without_secrets(text: str, url: str, secrets: Secrets | None) -> str:
    """A server's words, less any secret of ours that they repeat."""
    words = [value for _, value in _SECRET_PARAMETER.findall(url)]
    if secrets:
        words += [secrets.token] if secrets.token else [secrets.basic, secrets.password, quote(secrets.password)]
    for word in sorted(filter(None, words), key=len, reverse=True):
        text = text.replace(word, HIDDEN)
    return text


def _is_served_by(url: str, host: str) -> bool:
    """`host` is a name, with or without a scheme and a port. What it states must match."""
    asked = urlsplit(url)
    try:
        meant = urlsplit(host if "//" in host else f"//{host}")
        port = meant.port
    except ValueError:
        raise OntoEnrichError("ONTO_ENRICH_HOST is not a host: write it like https://store.example.org:8890") from None
    return (
        asked.hostname == meant.hostname
        and meant.scheme in ("", asked.scheme)
        and port in (None, asked.port or (443 if asked.scheme == "https" else 80))
    )


def _from_netrc(host: str) -> Secrets | None:
    path = Path(os.environ.get("NETRC") or os.path.expanduser("~/.netrc"))
    if not path.is_file():
        return None
    try:
        # Not `authenticators`, which would give the `default` entry to every server that asks.
        entry = netrc.netrc(path).hosts.get(host) if host != "default" else None
    except (netrc.NetrcParseError, OSError) as error:
        # The parser's own message quotes the word that it stopped at, which may be a password.
        cause = f"bad syntax near line {error.lineno}" if isinstance(error, netrc.NetrcParseError) else error.strerror
        raise OntoEnrichError(f"{path.name}: {cause}; mend it, or set NETRC to another file") from None
    return Secrets(entry[0], entry[2]) if entry else None
