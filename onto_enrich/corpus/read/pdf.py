"""PDF: the lines of its text layer, with where they lie on the page."""

import logging
import re
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import TEXT_LIMIT, Content, NoText, Unreadable, check_size
from onto_enrich.corpus.read.unwrapping import Line, unwrap

# PDFium joins a line that ends in a hyphen to the next, and leaves one of these marks for the hyphen.
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_CHARACTERS = str.maketrans(
    {"\x02": "-", "\ufffe": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | {chr(code): " " for code in range(32) if code != 2}
)

logger = logging.getLogger(__name__)


def read(content: Content) -> list[Document]:
    pages, scanned, size = [], [], 0
    try:
        with closing(pypdfium2.PdfDocument(content.data)) as pdf:
            for number in range(len(pdf)):
                with closing(pdf[number]) as page:
                    pages.append(lines := _lines(page))
                    if len(lines) <= 2 and _is_a_picture(page):  # a scanner may add a stamp
                        scanned.append(number + 1)
                size += sum(len(line.text) for line in lines)
                check_size(size, TEXT_LIMIT, "has text")
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable("is locked with a password; save a copy without one") from None
        raise Unreadable("is damaged, or is not a PDF; export or download it again") from None
    if scanned and not any(lines for number, lines in enumerate(pages, 1) if number not in scanned):
        raise NoText("is a scanned PDF with no text layer; run OCR on it first, for example with ocrmypdf")
    if scanned:
        logger.warning("%s: scanned pages with no text layer were skipped: %s", content.id, str(scanned)[1:-1])
    return [Document(content.id, unwrap(pages))]


def _lines(page: pypdfium2.PdfPage) -> list[Line]:
    lines = []
    with closing(page.get_textpage()) as layer:
        text = layer.get_text_range()
        if len(text) != layer.count_chars():  # the two are indexed alike only when PDFium has dropped nothing
            codes = (raw.FPDFText_GetUnicode(layer, at) for at in range(layer.count_chars()))
            text = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)
        for found in _LINE.finditer(text):
            words = found[0].rstrip()
            first, last = found.start(), found.start() + len(words) - 1
            left, low, _, top = layer.get_charbox(first, loose=True)
            _, middle_low, _, middle_top = layer.get_charbox((first + last) // 2, loose=True)
            _, last_low, right, last_top = layer.get_charbox(last, loose=True)
            # Medians, since a line may start or end with a footnote's mark.
            bottom = sorted((low, middle_low, last_low))[1]
            height = sorted((top - low, middle_top - middle_low, last_top - last_low))[1]
            if words := _plain(words):
                lines.append(Line(words, left, right, bottom, height))
    return lines


def _plain(words: str) -> str:
    """Without ligatures and control characters, and with the halves of each surrogate pair joined."""
    if words.isascii() and words.isprintable():
        return words
    return words.translate(_CHARACTERS).encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()


def _is_a_picture(page: pypdfium2.PdfPage) -> bool:
    covered = 0.0
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        covered += (right - left) * (top - bottom)
    return covered > page.get_width() * page.get_height() / 2
