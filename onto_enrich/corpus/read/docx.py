"""Word documents: the body, tables, text boxes and notes, as they read with tracked changes accepted."""

import io
import zipfile
import zlib
from xml.parsers import expat

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import TEXT_LIMIT, Content, Unreadable, check_size, paragraphs

_BODIES = ("word/document.xml", "word/document2.xml")  # Word on the web writes the second
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_LEFT_OUT = frozenset({"del", "moveFrom", "Fallback", "rt", "oMath"})  # Fallback repeats a text box for old readers
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, LookupError, expat.ExpatError)


def read(content: Content) -> list[Document]:
    if content.data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("has a password, or is in Word's old format; save it as .docx with no password")
    try:
        with zipfile.ZipFile(io.BytesIO(content.data)) as archive:
            parts = [archive.getinfo(name) for name in (*_BODIES, *_NOTES) if name in archive.namelist()]
            if not parts:
                raise Unreadable("is a ZIP archive, but not a Word document; unpack it, or save it as .docx")
            # zipfile gives no more than the size that the archive declares.
            check_size(sum(part.file_size for part in parts), TEXT_LIMIT, "decompresses to")
            blocks = [block for part in parts for block in _paragraphs(archive, part)]
    except _FAULTS as error:
        raise Unreadable(f"is not a sound Word document ({error}); save it again as .docx") from None
    return [Document(content.id, paragraphs(blocks))]


def _paragraphs(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> list[str]:
    done: list[str] = []
    open_paragraphs: list[list[str]] = [[]]  # a text box puts paragraphs inside a paragraph
    path: list[str] = []
    left_out = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal left_out
        path.append(tag := name.rpartition(":")[2])
        left_out += tag in _LEFT_OUT
        if tag == "p":
            open_paragraphs.append([])
        elif tag in _CHARACTERS and not left_out:
            open_paragraphs[-1].append(_CHARACTERS[tag])

    def end(name: str) -> None:
        nonlocal left_out
        left_out -= (tag := path.pop()) in _LEFT_OUT
        if tag == "p":
            done.append("".join(open_paragraphs.pop()))

    def characters(text: str) -> None:
        if path[-1] == "t" and not left_out:
            open_paragraphs[-1].append(text)

    def refuse(*declaration: object) -> None:
        raise Unreadable(f"{part.filename} has a DOCTYPE, which Word never writes; save it again from Word")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, characters
    parser.StartDoctypeDeclHandler = refuse
    with archive.open(part) as stream:
        while block := stream.read(1 << 20):
            parser.Parse(block)
    parser.Parse(b"", True)
    return done
