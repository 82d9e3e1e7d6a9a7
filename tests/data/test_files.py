import csv
import io
import json
import zipfile
from datetime import date, time
from pathlib import Path
from textwrap import dedent

import openpyxl
import pytest

from tact.assistant.errors import TactError, TooLargeError
from tact.assistant.importing import Options, import_paths, read_table
from tact.assistant.importing.options import MAX_FILE_BYTES
from tests.data.desk import SHOP, skipped, workbook

CLEAN = "id,name,price,for_sale\n007,Rye loaf,3.5,yes\nNA,Crème,1200,no\n"
EXPECTED = [("007", "Rye loaf", "3.5", "true"), ("NA", "Crème", "1200", "false")]
RECORDS = list(csv.DictReader(io.StringIO(CLEAN)))


def with_sheet_xml(change):
    source, file = zipfile.ZipFile(io.BytesIO(workbook(("Sheet", [["id", "name"], ["a", "b"]])))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, change(source.read(name)) if name.endswith("sheet1.xml") else source.read(name))
    return file.getvalue()


FORMS = {
    "semicolons": "id;name;price;for_sale\n007;Rye loaf;3,5;是\nNA;Crème;1.200;否\n",
    "a BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "typed headers": CLEAN.replace("id,name,price,for_sale", " ID , Name,Price (USD),For Sale,"),
    "a title, gaps and a total": "Stock list, March\n\n" + CLEAN.replace("yes\n", "yes\n,,,\n") + "Total,,1203.5,\n",
    "details above the header": "Date,1 March,Name,Kim,Price,net,Stock\n" + CLEAN,
    "two files pasted together": CLEAN.replace("yes\n", "yes\nid,name,price,for_sale\n"),
    "a footnote": CLEAN + "Printed by Kim\n制表人：王,,,\n",
    "ids written as formulas": CLEAN.replace("007", '="007"'),
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)),
    "a JSON array": json.dumps(RECORDS, indent=2),
    "a web page": "<table>" + "".join(f"<tr><td>{'<td>'.join(row.split(','))}" for row in CLEAN.splitlines()),
    "a workbook": workbook(
        ("Notes", [["Ask Kim"]]),
        (
            "Data",
            [["Prices"], [], [None, *RECORDS[0]], [None, "007", "Rye loaf", 3.5, True], [None, *RECORDS[1].values()]],
        ),
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it(desk, form):
    desk.load("export.dat", FORMS[form])
    assert desk.rows("products", "id name price for_sale") == EXPECTED


def test_every_table_is_known_by_its_headers_alone(desk):
    for table, content in SHOP.items():
        assert list(desk.load("download (3).csv", content).tables) == [table]


def test_headers_that_fit_several_tables_need_a_name_or_an_option(desk):
    with pytest.raises(TactError, match="--table"):
        desk.load("list.csv", "id,name\na,Ann\n")
    assert list(desk.load("list.csv", "id,name\na,Ann\n", table="customers").tables) == ["customers"]
    assert list(desk.load("insurance.csv", "id,name\na,Annuity\n").tables) == ["insurance"]


def test_a_workbook_keeps_dates_and_names_cells_that_have_no_value(desk):
    header = ["product_id", "price", "ends"]
    desk.load("deals.xlsx", workbook(("S", [header, [7, 0.1 + 0.2, date(2026, 5, 31)]])))
    assert desk.rows("deals", "product_id price ends") == [("7", "0.3", "2026-05-31")]
    for cell in ("#N/A", "=A2/2"):
        with pytest.raises(TactError, match=f"row 2: price is '{cell}'"):
            desk.load("deals.xlsx", workbook(("S", [header, [7, cell]])))


def test_an_old_workbook_with_a_title_a_merged_cell_and_a_padded_number(desk):
    import_paths(desk.shop, [Path(__file__).with_name("policies.xls")])
    assert desk.rows("policies", "customer_id insurance_id starts premium") == [
        ("0042", "bike", "2026-03-01", "55.5"),
        ("0042", "boat", "2026-03-02", "120"),
    ]


def test_a_merged_cell_holds_for_each_of_its_rows(desk):
    book = openpyxl.Workbook()
    for row in (["id", "About"], [None, "price", "name"], ["a", 2, "Rye"], ["b", None, "Oat"], ["c", None, "Spelt"]):
        book.active.append(row)
    for cells in ("A1:A2", "B1:C1", "B3:B4"):
        book.active.merge_cells(cells)
    book.save(path := desk.folder / "products.xlsx")
    page = """<table><tr><th rowspan=2>id<th colspan=2>About<tr><th>price<th>name
        <tr><td>a<td rowspan=2>2<td>Rye<tr><td>b<td>Oat<tr><td>c<td><td>Spelt</table>"""
    for file in (path, desk.write("products.xls", page)):
        import_paths(desk.shop, [file])
        assert desk.rows("products", "id price name") == [("a", "2", "Rye"), ("b", "2", "Oat"), ("c", "", "Spelt")]


@pytest.mark.parametrize(
    ("headers", "cells", "mapping"),
    [
        ("Date,Time", "21/03/2026,8:30 PM", {}),
        ("time,Order date", "20:30,2026-03-21 00:00:00", {}),
        ("Sale date,Time", "21 Mar 2026,20:30:00", {"time": "Sale date"}),
        ("交易日期,交易时间", "2026年3月21日,20时30分", {"time": "交易时间"}),
        ("date,time", "46102,20:30", {}),
        ("date,time", "2026-03-20,2026-03-21T20:30Z", {}),
    ],
)
def test_a_date_and_its_time_may_have_a_column_each(desk, headers, cells, mapping):
    report = desk.load("till.csv", f"customer_id,product_id,{headers}\nc,p,{cells}\n", mapping=mapping)
    assert desk.rows("purchases", "time") == [("2026-03-21T20:30:00+00:00",)]
    assert not [note for note in report.notes if "not used" in note]


def test_a_workbooks_date_needs_no_time_but_a_time_needs_its_date(desk):
    header, day = ["customer_id", "product_id", "date", "time", "question"], date(2026, 3, 21)
    rows = [header, ["c", "p", day, time(20, 30), "Why?"], ["c", "p", day, None, "How?"]]
    read = read_table(desk.shop, desk.write("asked.xlsx", workbook(("S", rows))), Options("questions"))
    assert read["time"].dt.to_string("%d %R").to_list() == ["21 20:30", "21 00:00"]
    with pytest.raises(TactError, match="row 2: time is '20:30:00', which is not a date"):
        desk.load("asked.xlsx", workbook(("S", [header, ["c", "p", None, time(20, 30), "Why?"]])))


def test_a_folders_text_files_are_read_if_they_are_named_as_data(desk):
    desk.write("shop/products.txt", CLEAN.replace(",", "\t"))
    desk.write("shop/README.txt", '"Ask Kim')
    assert desk.load_folder("shop").files == ["products.txt as products"]


def test_ids_that_the_shop_lacks_are_named(desk):
    assert desk.load_shop().notes == []
    report = desk.load("facts.csv", "product_id,topic,text\n7,allergens,Rye\nbike,cover,Theft\n")
    assert report.notes == ["facts.csv: kept, though not in products or insurance: product_id '7'."]
    report = desk.load("purchases.csv", "customer_id,product_id,time\nC1,NA,2026-01-01\nc2,NA,2026-01-01\n")
    assert report.notes == ["purchases.csv: kept, though not in customers: customer_id 'C1'."]


def test_ids_that_a_spreadsheet_has_rounded_are_left_out(desk):
    report = desk.load("products.csv", "id,name\n5.01235E+12,Salt\n1E5,Tea\n")
    assert skipped(report) == {"a spreadsheet has rounded an id, as in 1.23E+12": [2]}
    assert desk.rows("products", "id") == [("1E5",)]


def test_row_numbers_are_no_profile_field(desk):
    desk.load("customers.csv", "Unnamed: 0,id,pets\n0,c1,cat\n")
    assert desk.export("customers").splitlines()[0].endswith(b"marketing_consent,pets")


def test_only_a_currency_in_a_header_sets_the_shops(desk):
    report = desk.load("products.csv", "id,name,Price (EUR),Stock (pcs)\n1,Salt,2,3\n")
    assert report.notes[1].endswith("--map 'stock=Stock (pcs)'")
    assert report.notes[-1] == "These files set the shop's currency to EUR."


def test_other_encodings_are_named_and_never_guessed(desk):
    content = "id,name\n1,黑麦面包\n".encode("gb18030")
    with pytest.raises(TactError, match=r"not UTF-8.*--encoding"):
        desk.load("products.csv", content)
    desk.load("products.csv", content, encoding="gb18030")
    assert desk.rows("products", "name") == [("黑麦面包",)]


def test_chinese_that_is_utf8_by_chance_is_read_as_named(desk):
    desk.load("a.csv", "id,name,price\n1,茅台,1\n".encode("gb18030"), encoding="gb18030")
    assert desk.rows("products", "name") == [("茅台",)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ('id,name\n1,"Open\n2,Next\n', "line 2: a quoted value"),
        ("id,name,price\n1,Salt, coarse,2\n", "row 2: it has more cells"),
        ("id,name,price,Price\n1,Salt,2,3\n", "two columns for price"),
        ("id,price\n1,2\n", "no column name"),
        ("id,title\n1,Salt\n", "add --map name=title"),
        ('<?xml version="1.0" encoding="GBK"?><rss/>', "Save it as UTF-8"),
        ("保單號碼,要保人,險種名稱,保費,生效日期\n1,李,旅遊保險,9,2026/3/1\n", "--map insurance_id=險種名稱"),
        ("sku,title\n1,Salt\n", "--map id=sku --map name=title"),
        ('{"id": "1", "name": "a"}\n{"id": \n', "line 2: not valid JSON"),
        ("<rss><channel><item>", "not valid XML"),
        (b"PK\x03\x04 and no more", "Excel workbook"),
        (b"\xd0\xcf\x11\xe0 and no more", "Excel workbook"),
        (b"\x1f\x8b\x08", "Unpack it"),
        ("Vendor SKU,name\n1,Salt\n", "--map 'id=Vendor SKU'"),
        (b"PAR1 and no more", "Parquet"),
        ("id,name,price\n1,Salt,2 EUR\n2,Tea,3 GBP\n", "amounts in GBP"),
    ],
)
def test_a_bad_file_gets_one_line_with_the_cause(desk, content, cause):
    with pytest.raises(TactError, match=cause) as refusal:
        desk.load("products.csv", content)
    assert "\n" not in str(refusal.value)
    assert desk.rows("products", "id") == []


def test_bad_rows_can_be_left_out(desk):
    report = desk.load("products.csv", "id,name,price\n1,Salt,cheap\n\n2,,3\n3,Tea,4\n", skip_bad_rows=True)
    assert skipped(report) == {"price is not a price": [2], "no name": [4]}
    assert desk.rows("products", "id") == [("3",)]


def test_a_file_past_the_limit_is_refused_unread(desk):
    path = desk.write("products.csv", CLEAN)
    with path.open("ab") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(TooLargeError, match="4,096 MB"):
        import_paths(desk.shop, [path])


ENTITIES = b'<!DOCTYPE a [<!ENTITY x "xxxxxxxx"><!ENTITY y "&x;&x;&x;&x;&x;&x;">]>'
FILLED_ROW = b"<row><c><v>1</v></c></row>"
BOUNDLESS = {
    "entities": lambda: (
        b'<?xml version="1.0"?>' + ENTITIES + b"<rss><channel><item><id>&y;</id></item></channel></rss>"
    ),
    "deep XML": lambda: b"<a>" * 10_000,
    "spans in a web page": lambda: b"<table>" + b"<tr><td colspan=999 rowspan=999>x" * 2000,
    "deep JSON": lambda: b'{"id":' * 100_000,
    "padding": lambda: with_sheet_xml(lambda xml: xml + b" " * (20 << 20)),
    "entities in a workbook": lambda: with_sheet_xml(lambda xml: ENTITIES + xml),
    "a merged range": lambda: with_sheet_xml(
        lambda xml: xml.replace(b">b<", b">" + b"b" * 30_000 + b"<").replace(
            b"</sheetData>", FILLED_ROW * 900 + b'</sheetData><mergeCells><mergeCell ref="B2:B999"/></mergeCells>'
        )
    ),
    "a far row": lambda: with_sheet_xml(lambda xml: xml.replace(b'<row r="2"', b'<row r="2000000000"')),
}


@pytest.mark.parametrize("kind", BOUNDLESS)
def test_what_expands_without_bound_is_refused(desk, kind, monkeypatch):
    monkeypatch.setattr("tact.assistant.importing.files.workbook.MAX_SHEET_ROWS", 1000)
    with pytest.raises(TactError, match=r"limit|too deeply|EntitiesForbidden"):
        desk.load("products.xlsx", BOUNDLESS[kind]())


def test_reading_a_table_keeps_every_row_in_order(desk):
    rows = """
        Customer ID,product_id,time,question,Note
        b,1,21.03.2026,Why?,x
        a,1,22.03.2026,How?,
        a,1,22.03.2026,How?,
        """
    path = desk.write("asked.csv", dedent(rows))
    assert read_table(desk.shop, path, Options("questions"))["time"].dt.day().to_list() == [21, 22, 22]
    assert read_table(desk.shop, path, Options("questions"), raw=True).row(0, named=True)["Note"] == "x"


def test_a_mistyped_column_in_a_mapping_does_not_become_a_profile_field(desk):
    content = "id,Mail,Pay\nc1,kim@example.org,high\n"
    with pytest.raises(TactError, match="Did you mean email"):
        desk.load("customers.csv", content, mapping={"emial": "Mail"})
    desk.load("customers.csv", content, mapping={"email": "Mail", "income": "Pay"})
    assert desk.rows("customers", "email income") == [("kim@example.org", "high")]
