"""Files that could be stored without a complaint, and wrongly."""

import pytest

from tact.assistant.errors import TactError
from tact.assistant.importing.report import Counts
from tests.data.desk import skipped


@pytest.mark.parametrize(
    "rows",
    [
        '1,"Best pan,big,2\n2,Lid 12",small,3',
        '1,"Best pan,big,2\n2,Wok,big,9\n3,Lid,12",3',
        '1,Pan,"big,2\n2,Lid 12",small,3',
        '1,Pan,",2\n2,Lid,",3',
        '"1,Pan,big,2\n2",Lid,small,3',
        '1,"Pan, deep",big,"2\n2,Lid,small,3"',
        '1,"Best pan\n2,Lid 12"',
        '1,"Best pan,12",2',
    ],
)
@pytest.mark.parametrize("separator", [",", ";", ", "])
def test_two_stray_quote_marks_join_no_rows(desk, rows, separator):
    content = f"id,name,size,price\n0,Pot,big,1\n{rows}\n".replace(",", separator)
    with pytest.raises(TactError, match="line 3: a quote mark joins"):
        desk.load("products.csv", content, skip_bad_rows=True)


def test_stray_quote_marks_in_a_tsv_file_swallow_no_rows(desk):
    desk.load("products.tsv", 'id\tname\tprice\n1\t"Best pan\t2\n2\tLid 12"\t3\n')
    assert desk.rows("products", "name price") == [('"Best pan', "2"), ('Lid 12"', "3")]


@pytest.mark.parametrize("text", ["Contains:\nmilk, eggs, wheat", "Serves 4,\n\n1,200 g", "Fits a pan of\n12"])
def test_a_value_may_have_several_lines(desk, text):
    desk.load("facts.csv", f'product_id,topic,text\na,about,"{text}"\nb,size,12" by 9"\n')
    assert desk.rows("facts", "text") == [(text,), ('12" by 9"',)]


def test_a_value_that_looks_like_rows_is_read_where_all_is_quoted_as_in_an_export(desk):
    desk.load("facts.csv", 'product_id,topic,text\n"a",allergens,"Contains:\nmilk,eggs,wheat"\n')
    assert desk.rows("facts", "text") == [("Contains:\nmilk,eggs,wheat",)]
    assert desk.load("facts.csv", desk.export("facts")).tables["facts"] == Counts(unchanged=1)


def test_regions_are_listed_as_people_write_them(desk):
    rows = 'a,A,北京、上海,,\nb,B,"MA, NY",,\nc,C,全国,,\nd,D,"Washington, D.C.|MA",,\ne,E,,70周岁,20 years\n'
    report = desk.load("insurance.csv", "id,name,regions,min_age,max_age\n" + rows)
    assert desk.rows("insurance", "regions") == [("北京|上海",), ("MA|NY",), ("",), ("Washington, D.C.|MA",)]
    assert skipped(report) == {"max_age is below min_age": [6]}


def test_a_masked_or_rounded_phone_number_is_nobodys(desk):
    masked = desk.load("policies.csv", "customer_id,insurance_id,starts\n139****1234,a,2026-03-01\n")
    rounded = desk.load("customers.csv", "id,phone\nc1,1.38E+10\n")
    assert [*skipped(masked).values(), *skipped(rounded).values()] == [[2], [2]]
    assert desk.rows("policies", "customer_id") == desk.rows("customers", "id") == []


def test_a_shopify_variant_that_gains_a_sku_is_not_sold_twice(desk):
    header = "Handle,Title,Option1 Value,Variant SKU,Variant Price\n"
    desk.load("old.csv", header + "mug,Mug,Default Title,,5\n")
    desk.load("new.csv", header + "mug,Mug,Default Title,M1,6\ncap,Cap,Default Title,C1,9\n")
    assert desk.rows("products", "id price") == [("C1", "9"), ("mug", "6")]
