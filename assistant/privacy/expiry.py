"""Logs are kept for `log_days`. An experiment's report outlives them."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, select, update

from tact.assistant.experiments.lifecycle import Experiment, newest_first
from tact.assistant.offers.followed import PURCHASE_WINDOW
from tact.assistant.shop import Shop
from tact.assistant.store.conversation_tables import list_adds, turns, unanswered
from tact.assistant.store.gateway_tables import dialogue_states
from tact.assistant.store.offer_tables import asked_products, assignments, decisions, experiments, personal_deals

CUSTOMERS_AT_ONCE = 100


def expire_logs(shop: Shop, now: datetime) -> int:
    """Deletes what has expired, and returns the number of rows. Turns go on meanwhile."""
    cutoff = now - timedelta(days=shop.settings.log_days)
    with shop.db.read() as connection:
        unfinished = [each for each in newest_first(connection) if not each.final_report]
    # What an experiment counts stays until it has stopped and its last purchases are in.
    needed_from = cutoff
    for experiment in unfinished:
        if experiment.started < cutoff and experiment.stopped and experiment.stopped + PURCHASE_WINDOW < now:
            _keep_report(shop, experiment, now)
        else:
            needed_from = min(needed_from, experiment.started)
    expired = {
        turns: turns.c.time < cutoff,
        unanswered: unanswered.c.time < cutoff,
        dialogue_states: dialogue_states.c.time < cutoff,
        personal_deals: personal_deals.c.ends < cutoff,
        **{table: table.c.time < needed_from for table in (decisions, list_adds, assignments, asked_products)},
    }
    return sum(_delete(shop, table, condition) for table, condition in expired.items())


def _keep_report(shop: Shop, experiment: Experiment, now: datetime) -> None:
    from tact.assistant.experiments.report import report  # SciPy is slow to import, and seldom needed here

    final = report(shop, experiment.name, now)
    with shop.db.write() as connection:
        connection.execute(update(experiments).where(experiments.c.name == experiment.name).values(final_report=final))


def _delete(shop: Shop, table: Table, expired: ColumnElement[Any]) -> int:
    """Finds the rows without the write lock, then deletes a few customers' at a time, by their index."""
    with shop.db.read() as connection:
        customers = connection.scalars(select(table.c.customer_id).where(expired).distinct()).all()
    rows = 0
    for start in range(0, len(customers), CUSTOMERS_AT_ONCE):
        theirs = table.c.customer_id.in_(customers[start : start + CUSTOMERS_AT_ONCE])
        with shop.db.write() as connection:
            rows += connection.execute(delete(table).where(theirs, expired)).rowcount
    return rows
