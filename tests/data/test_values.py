from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import polars as pl
import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from tact.assistant.errors import TactError
from tact.assistant.importing import Options
from tact.assistant.importing.files.records import sheet_of_frame
from tact.assistant.importing.tables import Kind
from tact.assistant.importing.values import Reading, read_columns


def read(kind, *cells, header="cell", zone="UTC", **options):
    sheet = sheet_of_frame("file", "file", pl.LazyFrame({header: cells}))
    reading = Reading(Options(**options), ZoneInfo(zone))
    return pl.concat(read_columns(sheet, {"cell": (sheet.find(header), kind)}, reading))["cell"].to_list()


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(cell, 1234.5) for cell in ("1,234.50", "1.234,5", "1\u00a0234,50 €", "$1234.5", "1234.5 USD", "1'234.50")],
        *[(cell, -3) for cell in ("(3)", "3-", "−3", "-$3.00")],
        ("0.07万", 700),
        ("￥１２", 12),
        ("12,50 zł", 12.5),
        ("1.200,- €", 1200),
        ("0,125", 0.125),
        ("1,2E+03", 1200),
        ("1.234", 1.234),
        ("n/a", None),
    ],
)
def test_numbers(cell, value):
    assert read(Kind.NUMBER, cell) == [value]


@given(st.integers(0, 10**9), st.sampled_from(["en_US", "de_DE", "fr_FR", "zh_CN", "de_CH"]))
def test_money_as_any_locale_prints_it(cents, locale):
    assert read(Kind.PRICE, format_currency(cents / 100, "EUR", locale=locale)) == [cents / 100]


@pytest.mark.parametrize("cell", ["about 3", "#N/A", "inf", "1.2.3", "12,34,5", "5 lbs", "-1", "0.50p", "£50p"])
def test_what_is_no_price_is_named(cell):
    with pytest.raises(TactError, match=r"row 2: cell is .* not a price"):
        read(Kind.PRICE, "1", cell)


def test_small_change():
    prices = {"50p": 0.5, "7 pence": 0.07, "£1.20p": 1.2, "99¢": 0.99, "5 cents": 0.05, "3": 3}
    prices |= {"3块": 3, "3块5": 3.5, "3元5角2分": 3.52, "5毛钱": 0.5}
    assert read(Kind.PRICE, *prices) == list(prices.values())
    assert read(Kind.PRICE, "50", "50p", "£2", header="price (pence)") == [0.5, 0.5, 2]
    with pytest.raises(TactError, match="not a number"):
        read(Kind.NUMBER, "5p")


def test_a_mark_before_three_digits_is_settled_by_the_other_cells_or_by_an_option():
    assert read(Kind.NUMBER, "1,234", "2.5") == [1234, 2.5]
    assert read(Kind.NUMBER, "1.234", "2,5") == [1234, 2.5]
    assert read(Kind.NUMBER, "1,234", decimal="comma") == [1.234]
    with pytest.raises(TactError, match=r"'1,234'.*--decimal"):
        read(Kind.NUMBER, "7", "1,234")


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-03-21", "2026/3/21", "21.03.2026", "21/03/2026", "3/21/2026", "21 Mar 2026"),
        *("March 21st, 2026", "2026年3月21日", "20260321", "46102"),
    ],
)
def test_dates(cell):
    assert read(Kind.DAY, cell) == [date(2026, 3, 21)]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-03-21T19:30:00Z",
        "2026-03-21 15:30:00 -0400",
        "2026-03-22T01:00+05:30",
        "2026-03-21 20:30",
        "3/21/2026 8:30 PM",
        "Sat, 21 Mar 2026 19:30:00 GMT",
        "2026年3月21日 20时30分",
        "2026/3/21 下午8:30",
        "3.21.2026 8:30 p.m.",
        "46102.8541666667",
        "1774121400",
        "1774121400000",
    ],
)
def test_times(cell):
    assert read(Kind.TIME, cell, zone="Europe/Paris") == [utc(2026, 3, 21, 19, 30)]


@pytest.mark.parametrize("cell", ["2026-02-30", "1992", "soon", "2026-03-21 25:00"])
def test_what_is_no_date_is_named(cell):
    with pytest.raises(TactError, match="not a date"):
        read(Kind.TIME, cell)


def test_day_and_month_are_settled_by_any_row_or_by_an_option(monkeypatch):
    monkeypatch.setattr("tact.assistant.importing.files.records.BATCH_CELLS", 1)
    assert read(Kind.DAY, "03/04/2026", "25/04/2026")[0] == date(2026, 4, 3)
    assert read(Kind.DAY, "03/04/2026", date_order="mdy") == [date(2026, 3, 4)]
    for cells in (["03/04/2026"], ["03/04/2026", "25/04/2026", "04/25/2026"]):
        with pytest.raises(TactError, match=r"row 1.*03/04/2026.*--date-order"):
            read(Kind.DAY, *cells)


def test_points_put_the_day_first_unless_the_file_or_an_option_says_otherwise():
    assert read(Kind.DAY, "03.04.2026") == [date(2026, 4, 3)]
    assert read(Kind.DAY, "03.04.2026", "04.25.2026")[0] == date(2026, 3, 4)
    assert read(Kind.DAY, "03.04.2026", date_order="mdy") == [date(2026, 3, 4)]


def test_a_two_digit_year_is_read_where_its_place_is_certain():
    assert read(Kind.TIME, "3/21/26 9:30", "3/4/99") == [utc(2026, 3, 21, 9, 30), utc(1999, 3, 4)]
    assert read(Kind.TIME, "21-Mar-26") == read(Kind.TIME, "21.03.26", date_order="dmy") == [utc(2026, 3, 21)]
    for cell in ("26/03/21", "26.03.21", "03/03/26"):
        with pytest.raises(TactError, match="--date-order"):
            read(Kind.TIME, cell)
    with pytest.raises(TactError, match="year in full"):
        read(Kind.DAY, "3/21/50")


def test_insurers_hours():
    assert read(Kind.END, "2026-03-21 24:00:00", "2026年3月21日24时", "2026年3月22日零时") == [utc(2026, 3, 22)] * 3


@pytest.mark.parametrize("period", ["2026/3/1 ~ 2027/2/28", "自2026年3月1日零时起至2027年2月28日二十四时止"])
def test_a_period_gives_a_start_and_an_end(period):
    assert read(Kind.TIME, period) + read(Kind.END, period) == [utc(2026, 3, 1), utc(2027, 3, 1)]


def test_terms():
    terms = {
        "一年期": "1y",
        "一周年": "1y",
        "十年": "10y",
        "二十年": "20y",
        "十五天": "15d",
        "半年": "6mo",
        "3 Months": "3mo",
    }
    assert read(Kind.TERM, *terms) == list(terms.values())
    assert read(Kind.TERM, "终身", "至70周岁") == read(Kind.END, "终身", "Lifetime") == [None, None]
    for cell in ("1年半", "1.5 years", "5 minutes", "12"):
        with pytest.raises(TactError, match="not a duration"):
            read(Kind.TERM, cell)


def test_ages():
    ages = {"60": 60, "十八周岁": 18, "65周岁（含）": 65, "1 year old": 1, "6个月": 0.5, "0,5": 0.5, "不限": None}
    assert read(Kind.AGE, *ages) == list(ages.values())
    assert read(Kind.AGE, "28天", "出生满28天", "28 Days", "4 weeks") == [0.0767] * 4
    assert read(Kind.AGE, 6, 18, header="Age (months)") == [0.5, 1.5]
    with pytest.raises(TactError, match="not an age"):
        read(Kind.AGE, "18-60")


def test_a_bare_number_is_in_its_headers_unit():
    assert read(Kind.PRICE, "0.12", "800元", header="保费（万元）") == [1200, 800]
    assert read(Kind.PRICE, "60", header="保费（元/年）") == [60]
    assert read(Kind.TERM, "6", "1年", header="Term (Months)") == ["6mo", "1y"]


def test_an_end_date_includes_its_day_in_the_shops_zone():
    short_day, exact = "2026-03-08", "2026-03-08 00:00:00"
    assert read(Kind.END, short_day, exact, zone="America/New_York") == [utc(2026, 3, 9, 4), utc(2026, 3, 8, 5)]
    assert read(Kind.END, "9999-12-31")[0].year == 9999


def test_times_around_a_change_of_the_clocks():
    times = read(Kind.TIME, "2026-03-29 02:30", "2026-10-25 02:30", zone="Europe/Paris")
    assert times == [utc(2026, 3, 29, 1, 30), utc(2026, 10, 25, 0, 30)]


def test_words():
    assert read(Kind.FLAG, "是", "否", "TRUE", " No. ", "") == [True, False, True, False, None]
    assert read(Kind.AVAILABILITY, "In stock", "out_of_stock", "Pre-order", "1") == [True, False, False, True]
    assert read(Kind.LANGUAGE, "zh-Hans", "English", "en_GB") == ["zh", "en", "en"]
    assert read(Kind.TEXT, "0042", "1e5", "NA") == ["0042", "1e5", "NA"]
    assert read(Kind.TEXT, 42.0, None) == ["42", None]
