"""Finds the ids behind the names, emails and phone numbers that some files give instead."""

from collections.abc import Iterable

import polars as pl
from sqlalchemy import select

from tact.assistant.importing.merge import few_at_a_time
from tact.assistant.importing.tables import SPECS
from tact.assistant.privacy.erasures import PHONE, PHONE_DIGITS
from tact.assistant.shop import Shop
from tact.assistant.store.bulk import Change
from tact.assistant.store.frames import read_frame


class Directory:
    """The shop as it will be once the changes planned so far are stored."""

    def __init__(self, shop: Shop) -> None:
        self.shop = shop
        self.changes: dict[str, Change] = {}
        self._seen: dict[tuple[str, ...], pl.DataFrame] = {}

    def forget_stored(self, empty: Shop) -> None:
        self.shop = empty
        self._seen.clear()

    def expect(self, change: Change) -> None:
        self.changes[change.table.name] = change
        self._seen.clear()

    def rows(self, table: str, *columns: str) -> pl.DataFrame:
        if (table, *columns) not in self._seen:
            with self.shop.db.read() as connection:
                stored = read_frame(connection, select(*SPECS[table].table.c[("id", *columns)]))
            planned = [rows.select(stored.columns) for rows in self._planned(table)]
            self._seen[table, *columns] = pl.concat([stored, *planned]).unique("id", keep="last")
        return self._seen[table, *columns]

    def unknown(self, ids: pl.Series, tables: Iterable[str]) -> pl.Series:
        """Those of the ids that none of the tables has. A push of one row must not read a whole table for this."""
        for table in tables:
            for planned in self._planned(table):
                ids = ids.filter(~ids.is_in(planned["id"].implode()))
            column = SPECS[table].table.c.id
            with self.shop.db.read() as connection:
                missing = [
                    few.filter(~few.is_in(read_frame(connection, select(column).where(among))["id"].implode()))
                    for few, among in few_at_a_time(column, ids)
                ]
            ids = pl.concat([ids.clear(), *missing])
        return ids

    def customer(self, given: pl.Expr) -> pl.Expr:
        """The customer with this id, else with this email or phone number, else the text itself."""
        known = self.rows("customers", "email", "phone")
        return pl.coalesce(
            _find(given, known, pl.col("id")),
            _find(given.str.to_lowercase(), known, pl.col("email").str.to_lowercase()),
            _find(_phone_digits(given), known, _phone_digits(pl.col("phone"))),
            given,
        )

    def insurance(self, given: pl.Expr) -> pl.Expr:
        """The insurance with this id, else with this name, else the text itself."""
        known = self.rows("insurance", "name", "name_zh", "aliases")
        names = pl.concat_list("name", "name_zh", pl.col("aliases").fill_null("").str.split("|"))
        named = _find(given.str.to_lowercase(), known.with_columns(name=names).explode("name"), _folded("name"))
        return pl.coalesce(_find(given, known, pl.col("id")), named, given)

    def product(self, sku: pl.Expr, title: pl.Expr) -> pl.Expr:
        """The product with this id, else the one that is called `Name - Size` or `Name`, else null."""
        known = self.rows("products", "name", "size")
        full_name = pl.concat_str(_folded("name"), _folded("size"), separator=" - ", ignore_nulls=True)
        return pl.coalesce(
            _find(sku, known, pl.col("id")),
            _find(title.str.to_lowercase(), known, full_name),
            _find(title.str.to_lowercase(), known, _folded("name")),
        )

    def _planned(self, table: str) -> Iterable[pl.DataFrame]:
        return self.changes[table].fresh if table in self.changes else []


def _phone_digits(phone: pl.Expr) -> pl.Expr:
    return pl.when(phone.str.contains(PHONE)).then(phone.str.replace_all(r"\D", "").str.tail(PHONE_DIGITS))


def _folded(column: str) -> pl.Expr:
    return pl.col(column).str.strip_chars().str.to_lowercase()


def _find(given: pl.Expr, known: pl.DataFrame, by: pl.Expr) -> pl.Expr:
    """The id of the only row for which `by` is `given`."""
    index = known.select("id", key=by).drop_nulls().unique().filter(pl.col("key").is_unique())
    return given.replace_strict(index["key"], index["id"], default=None, return_dtype=pl.String)
