"""The XML catalogs in which Protégé and ROBOT record where imports lie on disk."""

import logging
import os
import re
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.read.xml import plain_xml
from onto_enrich.ontology.sources import read_file
from onto_enrich.ontology.syntax import Syntax

log = logging.getLogger(__name__)

CATALOG = "catalog-v001.xml"
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"


def catalog_entries(path: Path) -> list[tuple[str, str, bool]]:
    """The IRI and location of each entry in the catalogs of a file's folder and those above, and if it is a prefix."""
    entries = []
    folder = Path(os.path.abspath(path)).parent
    for catalog in (above / CATALOG for above in (folder, *folder.parents)):
        if os.path.isfile(catalog):
            try:
                root = ElementTree.fromstring(plain_xml(read_file(catalog), Syntax.RDF_XML, str(catalog)))
            except (OntoEnrichError, ElementTree.ParseError) as error:
                log.warning("catalog skipped: %s", str(error).replace(Syntax.RDF_XML.value, "XML"))
                continue
            queue = [(root, str(catalog.parent))]
            for element, base in queue:
                base = os.path.join(base, file_path(element.get(_XML_BASE, "")))
                queue += [(child, base) for child in element]
                for key, value in (("name", "uri"), ("uriStartString", "rewritePrefix")):
                    if element.get(key) and element.get(value):
                        location = os.path.join(base, file_path(element.attrib[value]))
                        entries.append((element.attrib[key].removeprefix("duplicate:"), location, key != "name"))
    return entries


def file_path(reference: str) -> str:
    """The path in a relative or `file:` IRI."""
    return unquote(re.sub(r"^file:(//(?=/))?", "", reference)).replace("\\", "/")
