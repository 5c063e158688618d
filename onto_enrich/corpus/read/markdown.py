"""Markdown. Markup is overwritten and never removed, so that offsets hold against the user's file."""

import re
from collections.abc import Callable

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import Content, decode

# Ends a sentence in one character, where there is no room for a blank line.
BREAK = "\u2029"

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n(?=[\w-]+ ?[:=]).*?\n(?:\1|\.\.\.)[ \t]*(?=\r?\n|\Z)", re.S)
_HIDDEN = re.compile(
    r"""^[ \t>]*(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+) .*? (?:^[ \t>]*(?P=fence)[`~]*[ \t\r]*$|\Z)
      | ^[ \t]*<!-- .*? (?:-->|\Z) | <!-- [^<]{0,2000}? -->
      | ^[ \t]*<(?P<tag>script|style|pre)\b .*? (?:</(?P=tag)>|\Z)
      | ^[ ]{0,3}\[(?!\^)[^\]\n]+\]:[ \t]*\S+(?:[ \t]+["'(][^\n]*)?[ \t\r]*$""",
    re.M | re.S | re.X,
)
_INDENTED_CODE = re.compile(
    r"^(?![-*+]\s|\d+[.)]\s|\[\^|!!!)\S[^\n]*\n(?:[ \t\r]*\n)++(?P<code>(?:(?: {4}|\t)[^\n]*\n?|[ \t\r]*\n)++)", re.M
)
_RULE = re.compile(r"^[ \t]*+[-=*_|:][-=*_|: \t]*+\r?$", re.M)
_TABLE = re.compile(r"^[^\n|]*+\|[^\n]*+\n(?=[^\n]*-)[-:| \t]++\r?(?:\n[^\n|]*+\|[^\n]*+)*+", re.M)
_HEADING = re.compile(r"^(?P<open>[ \t>]*+#{1,6}[ \t])(?P<title>[^\n]*)(?P<end>\n?)", re.M)
_HEADING_TAIL = re.compile(r"[ \t](?:#++|\{#[^{}\n]*\})[ \t\r]*$")
_ITEM = re.compile(r"^[ \t>]*+(?:[-*+]|\d{1,3}[.)]|\[\^[^\]\n]+\]:)[ \t]+(?:\[[ xX]\][ \t])?", re.M)
_QUOTATION = re.compile(r"^[ \t]*+>[ \t>]*(?:\[![A-Z]+\])?", re.M)
_TARGET = r"(?:\((?:[^()\n]|\([^()\n]*+\)){0,2000}+\)|\[[^\[\]\n]*+\])"
_PICTURE = re.compile(rf"!\[[^\[\]]*+\]{_TARGET}|\[\^[^\[\]\n]++\]|<https?://[^<>\s]*+>")
_BLOCK_TAG = re.compile(r"</?(?:p|div|br|hr|li|[uo]l|h[1-6]|t[dhr]|table|details|summary)\b[^<>]*+>", re.I)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9-]*+(?:\s++[\w:-]++=[^<>]*+|\s*+/?)>|&nbsp;|(?<=&)amp;|\\(?=[!-/:-@\[-`{-~])")
# Each starts with its mark and then looks behind, since a search for a first character is many times faster.
_SPANS = (
    re.compile(rf"\[(?P<kept>[^\[\]]*+)\]{_TARGET}"),
    re.compile(r"\[\[(?:[^\[\]|\n]*+\|)?(?P<kept>[^\[\]\n]++)\]\]"),
    re.compile(r"(`(?<!``)`*+)(?P<kept>[^`\n]++)\1"),
    re.compile(r"(\*(?<!\*\*)\*{1,2}+)(?P<kept>[^*\s](?:[^*]|\*(?!\*)){0,1000}+)(?<!\s)\1"),
    re.compile(r"\*(?<![\w*]\*)(?P<kept>[^*\s][^*]{0,1000}+)(?<!\s)\*"),
    re.compile(r"(_(?<!\w_)_{0,2}+)(?P<kept>[^_\s][^_]{0,1000}+)(?<!\s)\1(?!\w)"),
    re.compile(r"~~(?P<kept>[^~]++)~~"),
)
_LONE_RETURN = re.compile(r"\r(?!\n)")
_NOT_LINE_END = re.compile(r"[^\r\n]+")


def read(content: Content) -> list[Document]:
    markdown = decode(content.data)
    return [Document(content.id, prose(markdown), original=markdown)]


def prose(markdown: str) -> str:
    """The words of a Markdown text, each at its own offset, with code, addresses and markup blanked."""
    steps: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = [
        (_FRONT_MATTER, _blank),
        (_HIDDEN, _blank),
        (_INDENTED_CODE, lambda found: found[0][: -len(found["code"])] + _spaces(found["code"])),
        (_TABLE, lambda found: _RULE.sub(_blank, found[0]).replace("|", BREAK).replace("\n", BREAK)),
        (_RULE, _blank),
        (_HEADING, _heading),
        (_ITEM, _break),
        (_QUOTATION, _blank),
        (_PICTURE, _blank),
        (_BLOCK_TAG, _break),
        (_TAG, _blank),
        *((pattern, _inside) for pattern in _SPANS),
    ]
    text = _LONE_RETURN.sub("\n", markdown)
    for pattern, overwrite in steps:
        text = pattern.sub(overwrite, text)
    return text


def _spaces(markup: str) -> str:
    return _NOT_LINE_END.sub(lambda found: " " * len(found[0]), markup)


def _blank(found: re.Match[str]) -> str:
    return _spaces(found[0])


def _break(found: re.Match[str]) -> str:
    return BREAK + _spaces(found[0][1:])


def _heading(found: re.Match[str]) -> str:
    return BREAK + _spaces(found["open"][1:]) + _HEADING_TAIL.sub(_blank, found["title"]) + BREAK * len(found["end"])


def _inside(found: re.Match[str]) -> str:
    start, end = (at - found.start() for at in found.span("kept"))
    return _spaces(found[0][:start]) + found["kept"] + _spaces(found[0][end:])
