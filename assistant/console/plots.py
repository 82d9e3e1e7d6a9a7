"""Small charts as inline SVG, which need no script and take their text colour from the page."""

import math
from collections.abc import Callable, Mapping, Sequence

from markupsafe import Markup

Point = tuple[float, float]
Scale = Callable[[float], float]

WIDTH, HEIGHT = 420, 280
LEFT, RIGHT, TOP, BOTTOM = 58, 16, 34, 44
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")  # Okabe and Ito's, safe for the colour-blind
CHARACTER_WIDTH = 6.6


def line_chart(
    series: Mapping[str, Sequence[Point]],
    x_label: str,
    y_label: str,
    *,
    diagonal: bool = False,
    percent: str = "xy",
    band: Sequence[Point] = (),
) -> Markup:
    """One line for each named series. `percent` names the axes that hold shares; `diagonal` marks y = x.

    `band` is the outline of an interval around the first line: it is shaded, and zero is marked.
    """
    points = [point for line in (*series.values(), band) for point in line]
    xs, ys = [x for x, _ in points], [y for _, y in points]
    x_ticks, y_ticks = (ticks([0, *xs, *ys]),) * 2 if diagonal else (ticks([0, *xs]), ticks([0, *ys]))
    x, y = _scale(x_ticks, LEFT, WIDTH - RIGHT), _scale(y_ticks, HEIGHT - BOTTOM, TOP)
    parts = _x_axis(x_ticks, x, x_label, "x" in percent)
    for tick in y_ticks:
        parts.append(_line(LEFT, y(tick), WIDTH - RIGHT, y(tick)))
        parts.append(_text(LEFT - 6, y(tick) + 4, _number(tick, "y" in percent), "end"))
    parts.append(Markup('<g transform="rotate(-90)">{}</g>').format(_text((BOTTOM - HEIGHT - TOP) / 2, 14, y_label)))
    if diagonal:
        parts.append(_line(LEFT, HEIGHT - BOTTOM, WIDTH - RIGHT, TOP, opacity=0.5))

    def path(line: Sequence[Point]) -> str:
        return " ".join(f"{x(a):.1f},{y(b):.1f}" for a, b in line)

    if band:
        parts.append(Markup('<polygon points="{}" fill="{}" opacity="0.16"/>').format(path(band), COLOURS[0]))
        parts.append(_line(LEFT, y(0), WIDTH - RIGHT, y(0), opacity=0.8))
    legend = float(LEFT)
    for index, (name, line) in enumerate(series.items()):
        colour = COLOURS[index % len(COLOURS)]
        stroke = Markup('<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>')
        parts.append(stroke.format(path(line), colour))
        parts += [_dot(x(a), y(b), colour, 2.5) for a, b in line]
        parts += [_dot(legend + 4, 14, colour, 4), _text(legend + 12, 18, name, "start")]
        legend += 26 + CHARACTER_WIDTH * len(name)
    return _svg(parts, f"{y_label} against {x_label}")


def ticks(values: Sequence[float], most: int = 5) -> list[float]:
    """Round, evenly spaced numbers that span `values`."""
    low, high = min(values), max(values)
    if high - low < 1e-9:
        high = low + 1
    unit = 10 ** math.floor(math.log10((high - low) / most))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * most >= high - low)
    return [index * step for index in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]


def _scale(axis: Sequence[float], start: float, end: float) -> Scale:
    return lambda value: start + (end - start) * (value - axis[0]) / (axis[-1] - axis[0])


def _x_axis(axis: Sequence[float], x: Scale, label: str, percent: bool) -> list[Markup]:
    parts = [_text((x(axis[0]) + x(axis[-1])) / 2, HEIGHT - 6, label)]
    for tick in axis:
        parts.append(_line(x(tick), TOP, x(tick), HEIGHT - BOTTOM))
        parts.append(_text(x(tick), HEIGHT - BOTTOM + 16, _number(tick, percent)))
    return parts


def _number(value: float, percent: bool) -> str:
    return f"{value * 100:g}%" if percent else f"{value:g}"


def _line(*ends: float, opacity: float = 0.15) -> Markup:
    line = '<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" stroke="currentColor" opacity="{}"/>'
    return Markup(line).format(*ends, opacity)


def _dot(x: float, y: float, colour: str, radius: float) -> Markup:
    return Markup('<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"/>').format(x, y, radius, colour)


def _text(x: float, y: float, text: str, anchor: str = "middle") -> Markup:
    return Markup('<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>').format(x, y, anchor, text)


def _svg(parts: Sequence[Markup], label: str) -> Markup:
    return Markup(
        '<svg class="chart" viewBox="0 0 {0} {1}" width="{0}" role="img" aria-label="{2}" font-size="12"'
        ' fill="currentColor">{3}</svg>'
    ).format(WIDTH, HEIGHT, label, Markup().join(parts))
