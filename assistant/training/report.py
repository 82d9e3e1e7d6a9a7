"""The models' verdicts as HTML, with plots."""

from functools import cache

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from tact.assistant import clock
from tact.assistant.console.plots import line_chart
from tact.assistant.shop import Shop
from tact.assistant.training.verdicts import accounts


def render_models(shop: Shop) -> Markup:
    """A section for each model, to go inside a page."""
    return Markup(_templates().get_template("models.html").render(accounts=accounts(shop), line_chart=line_chart))


def render_page(shop: Shop) -> str:
    """A whole page that needs no other file."""
    page = _templates().get_template("page.html")
    return page.render(models=render_models(shop), made=clock.now())


@cache
def _templates() -> Environment:
    return Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True)
