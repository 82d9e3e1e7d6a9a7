"""The console's templates, and the one page among them that stands alone."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tact.assistant import clock
from tact.assistant.console.charts import narrowing, plot_of
from tact.assistant.shop import Shop
from tact.assistant.training.verdicts import accounts


def render_evaluation(shop: Shop) -> str:
    """The models' verdicts, as a page that needs no other file."""
    return render("evaluation", accounts=accounts(shop), made=clock.now())


def render(name: str, /, **values: Any) -> str:
    return _templates().get_template(f"{name}.html").render(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"narrowing": narrowing, "plot_of": plot_of}
    templates.filters |= {
        "number": "{:,}".format,
        "share": "{:.0%}".format,
        "score": "{:.2f}".format,
        "sentence": lambda text: text[:1].upper() + text[1:],
        "when": lambda time, zone: f"{time.astimezone(zone):%-d %b %Y, %H:%M}",
    }
    return templates
