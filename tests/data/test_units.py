"""Amounts keep their scale and their currency, wherever a file states them."""

import pytest

from tact.assistant.errors import TactError
from tact.assistant.importing.values.units import Unit, header_unit, stated_unit
from tests.data.desk import workbook


def priced(price, number_format):
    return workbook(("Sheet", [["id", "name", "price"], ["a", "Tea", price]]), formats={"C2": number_format})


@pytest.mark.parametrize(
    ("title", "unit"),
    [
        ("单位：万元", Unit(4, "元")),
        ("保单清单（金额单位：人民币千元）", Unit(3, "人民币")),
        ("填报单位：万达公司   單位：百萬元   日期：2026年", Unit(6, "元")),
        ("单位：某某公司  单位：万元", Unit(4, "元")),
        ("币种：美元", Unit(0, "美元")),
        ("單位：萬歐元", Unit(4, "欧元")),
        ("Price list\nAll amounts in thousands", Unit(3)),
        ("Amounts are in thousands of EUR.", Unit(3, "EUR")),
        ("Sales (in millions)", Unit(6)),
        ("Premiums (£'000)", Unit(3, "£")),
        ("Prices in GBP, with tax", Unit(None, "GBP")),
        *[(title, Unit()) for title in ("单位：万达百货", "百万医疗险", "100万元保额清单", "Prices in all stores")],
        *[(title, None) for title in ("保额单位：万元", "保额：万元，保费：元", "Cover is in thousands")],
    ],
)
def test_a_title_states_a_unit_or_none_or_is_unclear(title, unit):
    assert stated_unit(title) == unit


@pytest.mark.parametrize(
    ("header", "power"),
    [
        ("保费（百万元）", 6),
        ("保费/千元", 3),
        ("保费(万元/年)", 4),
        ("price_cents", -2),
        ("重量(千克)", None),
        ("Stock", None),
    ],
)
def test_a_header_states_a_scale(header, power):
    assert header_unit(header).power == power


def test_a_titles_unit_holds_for_amounts_that_have_none_of_their_own(desk):
    desk.load("a.csv", "单位：万元\nid,name,price,cost（元）,stock\na,茶,0.35,900,4\nb,米,12元,5,6\nc,面,,,\n")
    assert desk.rows("products", "price cost stock currency") == [
        ("3500", "900", "4", "CNY"),
        ("12", "5", "6", "CNY"),
        ("", "", "", "CNY"),
    ]


@pytest.mark.parametrize("content", ["保额单位：万元\nid,name,{}\na,茶,3\n", "id,name,{}\na,茶,3\n注：单位为万元\n"])
def test_an_unclear_unit_is_refused_until_the_header_has_one(desk, content):
    with pytest.raises(TactError, match="Put the unit in the header"):
        desk.load("products.csv", content.format("price"), skip_bad_rows=True)
    desk.load("products.csv", content.format("price（元）"))
    assert desk.rows("products", "price") == [("3",)]


@pytest.mark.parametrize(
    ("number_format", "currency"), [("#,##0.00\\ [$€-407]", "EUR"), ('"￥"#,##0.00', "CNY"), ("0.00_€", "USD")]
)
def test_a_cells_format_names_the_currency(desk, number_format, currency):
    desk.load("products.xlsx", priced(3.125, number_format))
    assert desk.rows("products", "price currency") == [("3.125", currency)]


def test_pence_are_the_shops_currency_too(desk):
    desk.load("products.csv", "id,name,price\na,Leek,50p\n")
    assert desk.rows("products", "price currency") == [("0.5", "GBP")]


def test_a_row_of_units_is_not_left_out_as_a_bad_row(desk):
    with pytest.raises(TactError, match="unit in a row of its own"):
        desk.load("products.csv", "id,name,price\n,,（万元）\na,茶,3\n", skip_bad_rows=True)


def test_a_percentage_is_no_price(desk):
    with pytest.raises(TactError, match="'20%', which is not a price"):
        desk.load("products.xlsx", priced(0.2, "0%"))


@pytest.mark.parametrize("table", ["products", "insurance", "deals", "purchases", "policies"])
def test_an_export_carries_its_currency(new_desk, table):
    first, second, other = new_desk(currency="CNY"), new_desk(), new_desk(currency="EUR")
    first.load_shop()
    exported = first.export(table)
    second.load("pasted.csv", exported + exported.splitlines(keepends=True)[0])
    assert second.property("currency") == "CNY"
    assert second.export(table) == exported
    with pytest.raises(TactError, match="has amounts in CNY"):
        other.load("a.csv", exported)


def test_prices_keep_the_currency_that_was_set_when_they_were_imported(new_desk):
    desk = new_desk(currency="eur")
    assert "currency to EUR" in desk.load("products.csv", "id,name,price\n1,Salt,2\n").notes[0]
    assert desk.property("currency") == "EUR"
