import pytest
from hypothesis import given
from hypothesis import strategies as st

from tact.assistant.catalog import Product, narrow
from tact.assistant.catalog.sizes import size_of, unit_price

RICE = [
    Product("small", "Rice", "大米", size="500 g", price=1.5),
    Product("middle", "Brown rice", "糙米", size="2 kg", price=1.2),
    Product("large", "Rice", "大米", size="5 kg", price=8),
]


def sized(size):
    return Product("id", "Eggs", "鸡蛋", size=size)


@pytest.mark.parametrize(
    ("size", "amount", "dimension"),
    [
        ("1.5 kg", 1500, "g"),
        ("1/2 GA", 1892.7, "ml"),
        ("6 x 330 ml", 1980, "ml"),
        ("16 OZ", 453.6, "g"),
        ("五公斤", 5000, "g"),
        ("box of 12", 12, "count"),
        ("4 pack", 4, "count"),
        ("20 bags", 20, "count"),
    ],
)
def test_sizes_as_shops_print_them(size, amount, dimension):
    assert size_of(sized(size)) == (pytest.approx(amount), dimension)


def test_only_a_weight_or_a_volume_gives_a_unit_price():
    assert [unit_price(sized(size), 2) for size in ("500 g", "4 L", "6 pack", "0 g", None)] == [
        (4, "kg"),
        (0.5, "l"),
        None,
        None,
        None,
    ]


@pytest.mark.parametrize(
    ("size", "english", "chinese"),
    [
        ("12 pack", "Eggs 12 pack", "鸡蛋 12件装"),
        ("box of 6", "Eggs (box of 6)", "鸡蛋 6个装"),
        ("Large", "Eggs (Large)", "鸡蛋 (大号)"),
        ("500 g", "Eggs 500 g", "鸡蛋 500 g"),
        ("each", "Eggs", "鸡蛋"),
        (None, "Eggs", "鸡蛋"),
    ],
)
def test_a_label_is_in_the_shopper_s_language(size, english, chinese):
    assert (sized(size).label("en"), sized(size).label("zh")) == (english, chinese)


@given(
    st.lists(st.integers(1, 30), min_size=2, unique=True),
    st.sampled_from(["{} pack", "box of {}", "{} rolls", "{} kg"]),
)
def test_a_label_said_back_picks_its_product(counts, size):
    options = [Product(str(count), "Tissue", "纸巾", size=size.format(count)) for count in counts]
    for language in ("en", "zh"):
        assert narrow(options, options[0].label(language)) == (options[0],)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("the small one", ["small"]),
        ("not the small one, the big one", ["large"]),
        ("the less expensive one", ["middle"]),
        ("five kilos", ["large"]),
        ("the 500", ["small"]),
        ("brown", ["middle"]),
        ("便宜的", ["middle"]),
        ("十斤的", ["large"]),
        ("two", ["small", "middle", "large"]),
    ],
)
def test_a_description_narrows_the_options(text, ids):
    assert [product.id for product in narrow(RICE, text)] == ids


@pytest.mark.parametrize(("text", "chosen"), [("含盐的", "salted"), ("无盐的", "plain"), ("the pastry one", "plain")])
def test_a_quality_or_an_alias_narrows_the_options(text, chosen):
    butters = [
        Product("salted", "Butter", "含盐黄油"),
        Product("plain", "Unsalted butter", "无盐黄油", "pastry butter"),
    ]
    assert [product.id for product in narrow(butters, text)] == [chosen]
