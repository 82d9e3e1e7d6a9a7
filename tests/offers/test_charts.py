from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from tact.assistant.console.charts import BOTTOM, LEFT, RIGHT, TOP, ticks
from tact.assistant.console.rendering import render
from tact.assistant.registry.cards import Chart


def drawn(chart):
    verdict = SimpleNamespace(charts=[chart])
    return render("verdicts", accounts=[SimpleNamespace(title="", decides="", status="", findings=[], verdict=verdict)])


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=5))
def test_an_axis_has_a_few_ticks_that_span_its_values(values):
    axis = ticks(values)
    slack = (axis[1] - axis[0]) * 1e-6
    assert axis[0] - slack <= min(values) <= max(values) <= axis[-1] + slack
    assert len(axis) <= 7


def test_names_in_a_chart_stay_text():
    name = '"><script>'
    chart = drawn(Chart(name, name, name, {name: [(0, 0), (1, 1)]}))
    assert "<script" not in chart
    assert "&lt;script" in chart


def test_a_line_runs_from_corner_to_corner_of_axes_that_fit_it():
    chart = drawn(Chart("", "", "", {"": [(0, 0), (1, 5000)]}, percent="x"))
    assert f'points="{LEFT:.1f},{BOTTOM:.1f} {RIGHT:.1f},{TOP:.1f}"' in chart
    assert ">100%<" in chart
    assert ">5,000<" in chart
