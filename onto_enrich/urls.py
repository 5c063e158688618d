"""Telling a URL from a path."""


def is_url(name: str) -> bool:
    """Whether a name is an http or https URL, the only kinds that are ever fetched.

    >>> is_url("HTTPS://example.org/a.owl"), is_url("file:///a.owl"), is_url("http.txt")
    (True, False, False)
    """
    return name[:8].lower().startswith(("http://", "https://"))
