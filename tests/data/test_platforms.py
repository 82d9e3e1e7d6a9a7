# ruff: noqa: E501 (the rows of an export cannot be wrapped)
import json
import shlex

import pytest

from tact.assistant.errors import TactError
from tact.assistant.importing import import_paths
from tact.assistant.importing.options import parse_mapping
from tests.data.desk import skipped

SHOPIFY_PRODUCTS = """
    Title,URL handle,Description,Type,Status,SKU,Option1 value,Price,Inventory tracker,Inventory quantity,Price / EU
    Oolong,oolong,<p>Floral &amp; light</p><style>p{}</style>,Tea,Active,'0091,50 g,6.00,shopify,4,7.77
    ,oolong,,,,,200 g,19.00,,0,
    ,oolong,,,,,,,,,
    Strainer &amp; lid,strainer,,Tools,DRAFT,S1,Default Title,3.00,shopify,-1,
    """
SHOPIFY_ORDERS = """
    Name,Email,Financial Status,Cancelled at,Currency,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku
    #8,Pat@Example.org,{status},,CAD,2026-05-02 10:00:00 -0400,3,Oolong - 50 g,6.00,0091
    #8,,,,,,1,Oolong - 200 g,19.00,
    #9,,paid,,CAD,2026-05-03 10:00:00 -0400,1,Strainer,3.00,S1
    #10,lee@example.org,paid,,CAD,2026-04-04 10:00:00 -0400,1,Gift wrap,1.00,
    """
SHOPIFY_CUSTOMERS = """
    Customer ID,First Name,Last Name,Email,Accepts Email Marketing,Default Address Province Code,Total Spent
    '501,Pat,Ng,pat@example.org,,ON,37.00
    ,Lee,,lee@example.org,yes,BC,1.00
    """
WOOCOMMERCE = r"""
    ID,Type,SKU,Name,Published,Description,Date sale price ends,In stock?,Stock,Sale price,Regular price,Categories,Parent,Attribute 1 value(s)
    12,variation,,Honey - Large,1,,2026-09-30,1,parent,"7,5",9,,id:11,Large
    11,variable,HON,Honey,1,[vc_row][gallery ids=7]Raw.\nSet.[/vc_row],,1,8,,,"Larder > Jams\, honeys, Gifts",,"Small, Large"
    13,simple,WAX,Wax,1,,,1,,,2,,,
    14,simple,COMB,Comb,1,,,backorder,,,4,,,
    15,variable,MEAD,Mead,-1,,,1,,,,,,Dry
    16,variation,MEAD-D,Mead - Dry,1,,,1,3,,15,,MEAD,Dry
    """
FEED = """<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title>
    <item><g:id>t1</g:id><g:title>Tart tin</g:title><g:shipping><g:price>9.00 GBP</g:price></g:shipping>
      <g:price>5.00 GBP</g:price><g:availability>in stock</g:availability><g:color>Red</g:color>
      <g:sale_price>4.00 GBP</g:sale_price><g:sale_price_effective_date>2026-01-05/2026-01-09</g:sale_price_effective_date>
    </item>
    <item><g:id>t2</g:id><title><![CDATA[Tart tin]]></title><g:price>6.00 GBP</g:price><g:sale_price/>
      <g:availability>preorder</g:availability><g:color>Blue</g:color></item>
    </channel></rss>"""


def test_shopify_products(desk):
    report = desk.load("export.csv", SHOPIFY_PRODUCTS)
    assert desk.rows("products", "id name size price stock for_sale category description") == [
        ("0091", "Oolong", "50 g", "6", "4", "true", "Tea", "Floral & light"),
        ("S1", "Strainer & lid", "", "3", "0", "false", "Tools", ""),
        ("oolong/200 g", "Oolong", "200 g", "19", "", "true", "Tea", "Floral & light"),
    ]
    assert skipped(report) == {"only an image, and no product": [4]}


def test_products_that_a_newer_export_lacks_are_pointed_out(desk):
    desk.load("export.csv", SHOPIFY_PRODUCTS)
    newer = SHOPIFY_PRODUCTS.replace(",,200 g", ",0092,250 g")
    (note,) = desk.load("export.csv", newer).notes
    assert "'oolong/200 g'" in note
    assert "--withdraw-missing" in note
    desk.load("export.csv", newer, withdraw_missing=True)
    assert ("oolong/200 g", "false") in desk.rows("products", "id for_sale")
    assert desk.load("export.csv", newer).notes == []


@pytest.mark.parametrize("together", [True, False])
def test_shopify_orders_find_their_customers_whichever_comes_first(desk, together):
    contents = SHOPIFY_PRODUCTS, SHOPIFY_ORDERS.format(status="partially_refunded"), SHOPIFY_CUSTOMERS
    paths = [desk.write(f"{number}.csv", content) for number, content in enumerate(contents)]
    for batch in [paths[::-1]] if together else [[path] for path in paths]:
        import_paths(desk.shop, batch)
    assert desk.rows("purchases", "customer_id product_id amount") == [
        ("501", "0091", "18"),
        ("501", "oolong/200 g", "19"),
    ]
    assert desk.rows("customers", "id name region marketing_consent") == [
        ("501", "Pat Ng", "ON", "false"),
        ("lee@example.org", "Lee", "BC", "true"),
    ]
    assert b"37" not in desk.export("customers")
    assert desk.property("currency") == "CAD"


def test_a_customer_from_an_export_without_ids_stays_one_customer(desk):
    desk.load("old.csv", "First Name,Email,Accepts Marketing\nPatricia,Pat@example.org,yes\n")
    desk.load("new.csv", SHOPIFY_CUSTOMERS)
    assert desk.rows("customers", "id name") == [("lee@example.org", "Lee"), ("pat@example.org", "Pat Ng")]


def test_a_later_refund_takes_the_order_away(desk):
    desk.load("products.csv", SHOPIFY_PRODUCTS)
    report = desk.load("orders.csv", SHOPIFY_ORDERS.format(status="paid"))
    assert sorted(skipped(report).values()) == [[4], [5]]
    assert desk.property("purchases_end") == "2026-05-02T14:00:00+00:00"
    assert desk.load("orders.csv", SHOPIFY_ORDERS.format(status="refunded")).tables["purchases"].removed == 2
    assert desk.property("purchases_end") is None


def test_woocommerce(desk):
    desk.load("wc.csv", WOOCOMMERCE)
    assert desk.rows("products", "id name size category stock in_stock for_sale description") == [
        ("12", "Honey", "Large", "Jams, honeys", "8", "", "true", "Raw.\nSet."),
        ("COMB", "Comb", "", "", "0", "", "true", ""),
        ("MEAD-D", "Mead", "Dry", "", "3", "", "false", ""),
        ("WAX", "Wax", "", "", "", "true", "true", ""),
    ]
    assert desk.rows("deals", "product_id price ends") == [("12", "7.5", "2026-09-30")]
    desk.load("wc.csv", WOOCOMMERCE.replace('"7,5"', ""))
    assert desk.rows("deals", "price") == []


def test_a_platforms_missing_columns_are_named(desk):
    with pytest.raises(TactError, match="no column Name, Published"):
        desk.load("wc.csv", "ID,Type,Regular price\n1,simple,2\n")
    with pytest.raises(TactError, match=r"WooCommerce.*no column Type, Regular price, Published.*English"):
        desk.load("products.csv", "ID,Typ,Name,Veröffentlicht,Regulärer Preis\n1,simple,Tee,-1,2\n")


def test_a_feed_is_the_whole_catalogue(desk):
    desk.load("feed.xml", FEED)
    assert desk.rows("products", "id size price stock in_stock") == [
        ("t1", "Red", "5", "", "true"),
        ("t2", "Blue", "6", "0", ""),
    ]
    assert desk.rows("deals", "price starts ends") == [("4", "2026-01-05", "2026-01-09")]
    assert desk.property("currency") == "GBP"
    desk.load("feed.txt", 'id\ttitle\tprice\tavailability\nt2\t"Big tin 9"" wide\t6.50 GBP\tin_stock\n')
    assert desk.rows("products", "name for_sale") == [("Tart tin", "false"), ('"Big tin 9"" wide', "true")]


def test_zendesk_chats(desk):
    def chat(number, email, *said):
        history = [
            {"type": "chat.msg", "sender_type": who, "msg": text, "timestamp": "2026-02-01T09:00:00Z"}
            for who, text in said
        ]
        return json.dumps(
            {"id": number, "visitor": {"email": email}, "history": [{"type": "chat.memberjoin"}, *history]}
        )

    desk.load_shop()
    chats = chat("t1", "IDA@example.org", ("Trigger", "Welcome"), ("Visitor", "Hi")), chat("t2", "", ("Visitor", "Yo"))
    desk.load("chats.json", "\n".join(chats))
    assert desk.rows("transcripts", "conversation_id customer_id speaker text") == [("t1", "c2", "customer", "Hi")]


def test_the_mapping_proposed_for_a_policy_list_reads_it(desk):
    desk.load_shop()
    content = """
        三月保单清单
        投保单号,保单号,投保人,投保人手机号码,被保人,险种名称,保险金额,保费,生效日期,保险期间,保单状态
        9,001,甲,2079460001,乙,自行车险,10万,0.2万,2026年3月1日,1年,有效
        8,002,丙,13900000002,丙,自行车险,10万,60,2026年3月2日,6个月,退保
        7,003,丙,13900000002,丙,自行车险,10万,60,2026年3月3日,1年,犹撤
        6,004,丁,13900000003,丁,自行车险,10万,60,2024年3月3日,,满期
        合计,,,,,,30万,2120,,,
        """
    with pytest.raises(TactError, match="--table policies") as refusal:
        desk.load("清单.csv", content)
    mapping = parse_mapping(word for word in shlex.split(str(refusal.value).rpartition("--table")[2]) if "=" in word)
    report = desk.load("清单.csv", content, table="policies", mapping=mapping)
    assert desk.rows("policies", "policy_id customer_id insurance_id premium ends") == [
        ("002", "13900000002", "bike", "60", "2026-03-01"),
        ("004", "13900000003", "bike", "60", "2024-03-02"),
        ("P001", "c1", "bike", "55", "2027-02-14"),
        ("001", "c1", "bike", "2000", "2027-02-28"),
    ]
    assert skipped(report) == {"the policy was withdrawn": [5], "a row of totals": [7]}
