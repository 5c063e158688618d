"""Line charts as SVG."""

import math
from collections.abc import Mapping, Sequence
from html import escape

type Point = tuple[float, float]

_WIDTH, _HEIGHT = 720, 440
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 560, 44, 384
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#555555")
_DASHES = ("none", "8 3", "2 3", "10 3 2 3", "5 5", "1 5")


def line_chart(curves: Mapping[str, Sequence[Point]], *, title: str, x_label: str, y_label: str) -> bytes:
    """Named curves on axes from 0. They differ in dashes as well as in colour."""
    points = [point for curve in curves.values() for point in curve]
    x_ticks, y_ticks = (_ticks([point[axis] for point in points]) for axis in (0, 1))

    def across(x: float) -> float:
        return round(_LEFT + x / x_ticks[-1] * (_RIGHT - _LEFT), 1)

    def up(y: float) -> float:
        return round(_BOTTOM - y / y_ticks[-1] * (_BOTTOM - _TOP), 1)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" height="{_HEIGHT}"'
        ' font-family="sans-serif" font-size="13" role="img">',
        f"<title>{_escaped(title)}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        _text(_LEFT, _TOP - 18, title, "start", 'font-weight="bold"'),
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 42, x_label, "middle"),
        _text(-(_TOP + _BOTTOM) / 2, 18, y_label, "middle", 'transform="rotate(-90)"'),
    ]
    for x in x_ticks:
        parts += [f'<path d="M{across(x)} {_TOP}V{_BOTTOM}" stroke="#ddd"/>']
        parts += [_text(across(x), _BOTTOM + 18, f"{x:,.10g}", "middle")]
    for y in y_ticks:
        parts += [f'<path d="M{_LEFT} {up(y)}H{_RIGHT}" stroke="#ddd"/>']
        parts += [_text(_LEFT - 8, up(y) + 4, f"{y:,.10g}", "end")]
    for number, (name, curve) in enumerate(curves.items()):
        colour, dashes = _COLOURS[number % len(_COLOURS)], _DASHES[number % len(_DASHES)]
        pen, row = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"', _TOP + 8 + 22 * number
        parts += [
            f'<polyline points="{" ".join(f"{across(x)},{up(y)}" for x, y in curve)}" {pen}/>',
            f'<path d="M{_RIGHT + 14} {row}h28" {pen}/>',
            _text(_RIGHT + 48, row + 4, name, "start"),
        ]
    return "\n".join([*parts, "</svg>\n"]).encode()


def _ticks(values: Sequence[float]) -> list[float]:
    """Round numbers from 0 that cover the values; whole ones if the values are integers."""
    highest = max(values, default=0) or 1
    power = 10.0 ** math.floor(math.log10(highest / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 6 >= highest)
    if all(isinstance(value, int) for value in values):
        step = max(step, 1)
    return [step * number for number in range(math.ceil(highest / step - 1e-9) + 1)]


def _text(x: float, y: float, words: str, anchor: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {attributes}>{_escaped(words)}</text>'


def _escaped(words: str) -> str:
    return escape("".join(filter(str.isprintable, words)))
