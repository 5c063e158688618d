from xml.etree import ElementTree

import pytest

from onto_enrich.plot import line_chart


def drawn(curves, title="Title"):
    root = ElementTree.fromstring(line_chart(curves, title=title, x_label="x", y_label="y"))
    texts = [node.text for node in root.findall("{*}text")]
    return texts, [node.get("points") for node in root.findall("{*}polyline")]


def test_curves_span_the_axes():
    texts, lines = drawn({"up": [(0, 0), (50, 1.0)], "flat": [(0, 0.5), (100, 0.5)]})
    assert lines == ["64.0,384.0 312.0,44.0", "64.0,214.0 560.0,214.0"]
    assert {"up", "flat", "100", "0.6", "1"} <= set(texts)


def test_counts_get_whole_ticks():
    texts, _ = drawn({"few": [(0, 0), (2, 1)]})
    assert texts[3:] == ["0", "1", "2", "0", "1", "few"]


@pytest.mark.parametrize("curves", [{}, {"none": []}, {"zero": [(0, 0)]}])
def test_nothing_to_draw_is_still_a_chart(curves):
    assert len(drawn(curves)[1]) == len(curves)


def test_text_stays_text():
    texts, _ = drawn({"<script>": []}, title="a & b\x0c")
    assert {"<script>", "a & b"} <= set(texts)
