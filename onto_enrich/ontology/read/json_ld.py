"""JSON-LD in the key order that a streaming parser needs."""

import json
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

_RANKS = {"@context": 0, "@type": 1, "@id": 2}


class _Json(str):
    """A value that is already spelt as JSON."""

    __slots__ = ()


def keywords_first(content: bytes) -> bytes:
    """The same document, with each object's keys reordered. Numbers and repeated keys stay as they are.

    >>> keywords_first(b'[{"size": 1.50, "@id": "a", "@type": ["B"]}]')
    b'[{"@type":["B"],"@id":"a","size":1.50}]'
    """
    # Each object becomes text as soon as it is read, which takes a fraction of the memory of a dictionary.
    document = json.loads(content, object_pairs_hook=_object, parse_float=_Json, parse_int=_Json)
    return _spelt(document).encode()


def _object(pairs: list[tuple[str, Any]]) -> _Json:
    pairs.sort(key=lambda pair: _RANKS.get(pair[0], len(_RANKS)))
    return _Json(f"{{{','.join([f'{quoted(key)}:{_spelt(value)}' for key, value in pairs])}}}")


def _spelt(value: Any) -> str:
    if isinstance(value, list):
        return f"[{','.join(map(_spelt, value))}]"
    if type(value) is str:
        return quoted(value)
    return value if isinstance(value, _Json) else json.dumps(value)
