"""What the shop has, which models serve, and the next useful step."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from tact.assistant import clock, registry
from tact.assistant.demo import is_demo
from tact.assistant.experiments.lifecycle import newest_first
from tact.assistant.gateway.keys import list_keys
from tact.assistant.importing.tables import SPECS
from tact.assistant.shop import Shop, get_property
from tact.assistant.store.conversation_tables import turns
from tact.assistant.store.frames import count_rows
from tact.assistant.store.offer_tables import decisions, leads
from tact.assistant.training.verdicts import accounts, as_text

STALE = timedelta(days=28)


def status_lines(shop: Shop) -> Iterator[str]:
    with shop.db.read() as connection:
        tables = (*(spec.table for spec in SPECS.values()), turns, decisions, leads)
        counts = {table.name: count_rows(connection, table) for table in tables}
        currency = shop.currency(connection)
        newest = get_property(connection, "purchases_end")
        experiments = newest_first(connection)
    end = datetime.fromisoformat(newest).astimezone(shop.settings.time_zone) if newest else None

    kind = "The demo shop (simulated)" if is_demo(shop) else "The shop"
    yield f"{kind} in {shop.home}. Prices are in {currency}, and times in {shop.settings.time_zone}."
    for name, count in counts.items():
        yield f"  {name:<12}{count:>11,}" + (f"  up to {end:%Y-%m-%d}" if name == "purchases" and end else "")
    yield ""
    yield from map(as_text, accounts(shop))
    yield ""
    running = next((experiment.name for experiment in experiments if experiment.stopped is None), None)
    yield f"Next: {_next_step(shop, counts, end, running)}"


def _next_step(shop: Shop, counts: dict[str, int], end: datetime | None, experiment: str | None) -> str:
    standings = registry.read(shop.home).values()
    tried = any(standing.cards or standing.setback for standing in standings)
    newest_model = max((card.trained for standing in standings for card in standing.cards), default=None)
    steps = (
        (not counts["products"], "load your products with `tact import PATH`, or try the demo with `tact chat`."),
        (is_demo(shop), "try it with `tact chat`. `tact import PATH` puts your own shop in its place."),
        (not counts["purchases"], "`tact chat` works now. For offers, load your sales with `tact import PATH`."),
        (not tried, "train the models with `tact train`."),
        (end and newest_model and end - newest_model > STALE, "the sales are newer than the models: `tact train`."),
        (not list_keys(shop), "try `tact chat`. To go live, make a key with `tact key create` and run `tact serve`."),
        (end and clock.now() - end > STALE, "the sales records are old. Load newer ones with `tact import PATH`."),
        (experiment, f"see how the experiment is going with `tact experiment report {experiment}`."),
    )
    otherwise = "see whether offers help with `tact experiment start NAME --arms always,model`."
    return next((step for due, step in steps if due), otherwise)
