import pytest

from onto_enrich.corpus.read import read_corpus
from onto_enrich.errors import OntoEnrichError
from tests.corpus.read.reading import blocks_of, written

PAGE = """<html><head><title>Site</title><style>p {}</style></head><body class="has sidebar">
<header><a href="/">Site</a></header><nav>Home</nav><div class="cookie-banner">We use cookies.</div>
<ul><li><a href="a">News</a></li><li><a href="b">Prices</a></li><li><a href="c">About</a></li></ul>
<form><h1>Cocoa</h1><p>Cocoa <b>but</b>ter &amp; CO<sub>2</sub><sup><a href="#1">[1]</a></sup>
   rose<script>track()</script> in<!-- no --> Côte&nbsp;d’Ivoire.<br>It melts.<br><br>Slowly.</p></form>
<p hidden>Secret</p><section id="cookies"><p>Cookies are baked.</p></section>
<p><a href="a">Tin</a>, <a href="b">zinc</a> and <a href="c">lead</a> fell.</p>
<table><tr><td>tin</td><td>zinc</td></tr></table><footer>Copyright</footer></body></html>"""


def test_a_page_loses_its_menus_and_scripts(tmp_path):
    assert blocks_of(tmp_path / "a.html", PAGE) == [
        "Cocoa",
        "Cocoa butter & CO2 rose in Côte d’Ivoire. It melts.",
        "Slowly.",
        "Cookies are baked.",
        "Tin, zinc and lead fell.",
        "tin",
        "zinc",
    ]


def test_only_the_main_part_is_read_when_it_is_marked(tmp_path):
    assert blocks_of(tmp_path / "a.html", "<div>Sign in</div><main>Tin fell.</main>Share") == ["Tin fell."]


def test_a_wrapper_named_like_a_menu_keeps_the_page(tmp_path):
    page = '<div class="layout sidebar"><nav>Home</nav><article><p>Tin fell.</p></article></div>'
    assert blocks_of(tmp_path / "a.html", page) == ["Tin fell."]


def test_text_after_the_end_tag_is_read_as_browsers_show_it(tmp_path):
    assert blocks_of(tmp_path / "a.html", "<html><body><p>Tin</p></body></html><p>Zinc</p>") == ["Tin", "Zinc"]


def test_the_declared_encoding_is_used(tmp_path):
    page = '<meta charset="ISO-8859-1"><p>Côte d’Ivoire'.encode("cp1252")
    assert blocks_of(tmp_path / "a.html", page) == ["Côte d’Ivoire"]


def test_an_external_entity_is_never_read(tmp_path):
    secret = written(tmp_path / "secret.txt", "classified")
    page = f'<?xml version="1.0"?><!DOCTYPE html [<!ENTITY x SYSTEM "{secret.as_uri()}">]><html><p>Tin &x;</p></html>'
    assert blocks_of(tmp_path / "a.xhtml", page)[-1] == "Tin &x;"


def test_deep_nesting_loses_no_text_silently(tmp_path):
    assert blocks_of(tmp_path / "a.html", "<div>" * 1000 + "Tin") == ["Tin"]
    with pytest.raises(OntoEnrichError, match="nested too deeply"):
        read_corpus(written(tmp_path / "a.html", "Zinc" + "<div>" * 5000 + "Tin"))
