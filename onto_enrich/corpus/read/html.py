"""HTML: the text that a reader came for, without menus, scripts or footers."""

import codecs
import re

from lxml import etree

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import Content, Unreadable, decode, paragraphs

_CHARSET = re.compile(rb"""<(?:meta|\?xml)\b[^>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I)
_END_TAGS = re.compile(r"</(?:body|html)\s*>", re.I)
_NOT_TEXT = {"head", "title", "script", "style", "noscript", "template", "svg", "math", "iframe", "object", "canvas"}
_NOT_TEXT |= {"nav", "menu", "aside", "footer", "dialog", "button", "select", "textarea", "audio", "video", "rt"}
_BLOCKS = {"p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "hr", "ul", "ol", "li", "dl", "dt"}
_BLOCKS |= {"table", "caption", "tr", "th", "td", "figure", "figcaption", "details", "summary", "address", "center"}
_BLOCKS |= {"body", "main", "article", "section", "header", "form", "fieldset", "legend", "label", "dd"}
_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "menu", "menubar", "dialog", "alertdialog"}
_FURNITURE = re.compile(
    r"(?:^|\s)(?:(?:site|main|top|page|global|primary|mw)[-_]?)?"
    r"(?:nav|navbar|navbox|navigation|menu|sidebar|footer|breadcrumbs?|cookies?|consent|toc|pagination|share|advert|"
    r"editsection|headerlink|skip-link|sr-only|visually-hidden)"
    r"(?:[-_](?:bar|banner|notice|links|buttons|menu|nav|list))?(?:\s|$)",
    re.I,
)
_INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_FOOTNOTE_MARK = re.compile(r"\[[\w ]{1,20}\]")
_EDGE = "\0"  # between blocks; no decoded text holds it
_MENU_LINKS = 3


def read(content: Content) -> list[Document]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Browsers show what follows the end tags, but the parser would drop it.
    root = etree.fromstring(_END_TAGS.sub("", decode(content.data, _encoding(content.data))).encode(), parser)
    for error in parser.error_log.filter_types([etree.ErrorTypes.ERR_RESOURCE_LIMIT]):
        raise Unreadable(f"line {error.line} has elements nested too deeply; save the page as text")
    if root is None:
        return []
    marked = root.xpath("//main[not(ancestor::main)]") or root.xpath("//*[@role='main']")
    return [Document(content.id, _text(marked) or _text([root]))]


def _encoding(data: bytes) -> str:
    declared = None if data.startswith(codecs.BOM_UTF8) else _CHARSET.search(data, 0, 4096)
    try:
        name = codecs.lookup(declared[1].decode()).name if declared else "utf-8"
        "".encode(name)  # refuses codecs that are not for text
    except LookupError, UnicodeError:
        name = "utf-8"
    # These are the readings that the HTML standard gives to the labels.
    return {"iso8859-1": "cp1252", "ascii": "cp1252", "utf-8": "utf-8-sig", "utf-16": "utf-8-sig"}.get(name, name)


def _text(roots: list[etree._Element]) -> str:
    parts = []
    for root in roots:
        page_paragraphs = len(root.findall(".//p"))
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if element.tag in _BLOCKS:
                parts.append(_EDGE)
            if event == "end":
                parts.append(element.tail or "" if element is not root else "")
            elif element is not root and _is_furniture(element, page_paragraphs):
                walk.skip_subtree()
            elif element.tag == "br":
                # One break may only wrap a line; two make a paragraph.
                following = element.getnext()
                twice = following is not None and following.tag == "br" and not (element.tail or "").strip()
                parts.append(_EDGE if twice else " ")
            elif element.tag == "pre":
                parts.append(re.sub(r"\n\s*\n", _EDGE, element.text or ""))
            else:
                parts.append(element.text or "")
    return paragraphs("".join(parts).split(_EDGE))


def _is_furniture(element: etree._Element, page_paragraphs: int) -> bool:
    tag, attributes = element.tag, element.attrib
    if tag in _NOT_TEXT:
        return True
    if tag == "header" and next(element.iterancestors("article", "main", "section"), None) is None:
        return next(element.iter("p"), None) is None
    if tag == "sup" and (element.find("a") is not None or _FOOTNOTE_MARK.fullmatch(element.text or "")):
        return True
    if tag == "pre" and element.find("code") is not None:
        return True
    if attributes and tag != "body":
        hidden = attributes.get("hidden") not in (None, "until-found") or _INVISIBLE.search(attributes.get("style", ""))
        if hidden or attributes.get("role") in _ROLES:
            return True
        names = attributes.get("class", "")
        # A section's id is often its heading, and a section may be about cookies or navigation.
        if tag in ("div", "ul", "td") and "section" not in names:
            names += " " + attributes.get("id", "")
        if _FURNITURE.search(names):  # which a wrapper round the whole page may be named after
            return 2 * len(element.findall(".//p")) <= page_paragraphs
    return tag in ("ul", "div", "p", "td") and _is_row_of_links(element)


def _is_row_of_links(element: etree._Element) -> bool:
    """A menu that nothing marks as one: several links, with no word outside them."""
    links = element.findall("li/a[@href]" if element.tag == "ul" else "a[@href]")
    return len(links) >= _MENU_LINKS and _letters(element) == sum(map(_letters, links))


def _letters(element: etree._Element) -> int:
    return sum(map(str.isalnum, "".join(element.itertext())))
