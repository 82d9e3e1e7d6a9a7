"""Files that could be stored without a complaint, and wrongly."""

import pytest

from tact.assistant.errors import NotFoundError
from tact.assistant.importing import Options, import_paths
from tact.assistant.privacy import require_id
from tests.data.desk import skipped


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Käse"), ("gb18030", "大米")])
def test_an_encoding_named_for_one_file_does_not_garble_another(desk, encoding, name):
    files = [
        desk.write(f"{each}.csv", f"id,name,price\n{each},{name},1\n".encode(each)) for each in (encoding, "utf-8")
    ]
    import_paths(desk.shop, files, Options(encoding=encoding))
    assert desk.rows("products", "name") == [(name,), (name,)]


def test_chinese_that_is_utf8_by_chance_is_read_as_named(desk):
    desk.load("a.csv", "id,name,price\n1,茅台,1\n".encode("gb18030"), encoding="gb18030")
    assert desk.rows("products", "name") == [("茅台",)]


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


@pytest.mark.parametrize("contact", ["ZQ@example.org", "020 7946 0001"])
def test_a_request_by_email_or_phone_is_told_the_id(desk, contact):
    desk.load_shop()
    with pytest.raises(NotFoundError, match="of customer 'c1'"):
        require_id(desk.shop, contact)
