"""Finding products in catalogues that were not written for Tact.

python -m benchmarks.catalogues DATA [foodkeeper] [sr28] [journey]

Questions are generated from the catalogues' own names. A fifth of the foods is taken out of the shop first, so that
there are questions to which the only right answer is "unknown".
"""

import random
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from tact.assistant.catalog import Product, choose, current_catalog, name_key
from tact.assistant.importing import import_frames
from tact.assistant.importing.journey import journey_frames
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop

FRAMES = ["How much is {}?", "add {} to my list", "do you sell {}", "How long does the {} keep?", "calories in {}"]
OUTCOMES = ["right", "asked", "unknown", "wrong"]
MOST_QUESTIONS = 2000
# The Complete Journey's categories that one everyday word names.
EVERYDAY = {
    "Fluid milk products": "milk",
    "Eggs": "eggs",
    "Cheese": "cheese",
    "Yogurt": "yogurt",
    "Coffee": "coffee",
    "Soup": "soup",
    "Cat food": "cat food",
    "Dog foods": "dog food",
    "Cold cereal": "cereal",
    "Apples": "apples",
    "Potatoes": "potatoes",
    "Bacon": "bacon",
    "Soft drinks": "soda",
    "Frozen pizza": "pizza",
}


@dataclass(frozen=True)
class Case:
    name: str
    is_meant: Callable[[Product], bool] | None  # None for what the shop does not sell
    customer: str = "guest"


def outcome(shop: Shop, case: Case, frame: str) -> str:
    """Right: the product meant was taken. Asked: it is among the candidates. Wrong: another was taken or offered."""
    mentions = current_catalog(shop).find(frame.format(case.name))
    if not mentions or not mentions[0].products:
        return "unknown"
    mention = mentions[0]
    choice = choose(shop, case.customer, mention)
    if choice.product:
        return "right" if case.is_meant and case.is_meant(choice.product) else "wrong"
    return "asked" if not case.is_meant or any(map(case.is_meant, (*choice.options, *mention.products))) else "wrong"


def named(name: str) -> Callable[[Product], bool]:
    return lambda product: product.name.casefold() == name.casefold()


def misspelled(name: str, rng: random.Random) -> str:
    """Its longest word with a letter dropped, doubled or swapped with the next."""
    word = max(name.replace(",", " ").split(), key=len)
    at = rng.randrange(1, max(len(word) - 1, 2))
    slips = [
        word[:at] + word[at + 1 :],
        word[: at + 1] + word[at:],
        word[:at] + word[at : at + 2][::-1] + word[at + 2 :],
    ]
    return name.replace(word, rng.choice(slips), 1)


def usda_cases(shop: Shop, foods: pl.DataFrame) -> dict[str, list[Case]]:
    """Names run from the general to the particular: "Cheese, cheddar"."""
    names = foods["name"].unique().sort().to_list()
    absent = {name for name in names if zlib.crc32(" ".join(name_key(_food(name))).encode()) % 5 == 0}
    import_frames(shop, {"products": foods.filter(~pl.col("name").is_in(absent))})
    sold, rng = [name for name in names if name not in absent], random.Random(0)
    pairs = {name: name.split(", ") for name in sold if name.count(",") == 1 and len(name.split()) <= 4}
    words = [set(name_key(name)) for name in sold]
    unsold = {food: any(map(set(name_key(food)).issubset, words)) for food in sorted(set(map(_food, absent)))}
    return {
        "the full name": [Case(name, named(name)) for name in sold],
        "in spoken order": [Case(" ".join(parts[::-1]).lower(), named(name)) for name, parts in pairs.items()],
        "the food alone": [Case(food, _holding(food)) for food in sorted({_food(name) for name in sold})],
        "with a typo": [Case(misspelled(name.lower(), rng), named(name)) for name in sold if len(name.split()) <= 3],
        "not sold": [Case(food, None) for food, within in unsold.items() if not within],
        "not sold, but within other names": [Case(food, None) for food, within in unsold.items() if within],
    }


def foodkeeper(shop: Shop, data: Path) -> dict[str, list[Case]]:
    products, categories = (
        pl.read_csv(data / "foodkeeper" / f"{table}.csv", infer_schema=False) for table in ("products", "categories")
    )
    foods = products.join(categories, left_on="Category_ID", right_on="ID").select(
        id="ID",
        name=pl.concat_str(pl.col("Name", "Name_subtitle").str.strip_chars(), separator=", ", ignore_nulls=True),
        category=pl.coalesce("Subcategory_Name", "Category_Name"),
    )
    return usda_cases(shop, foods)


def sr28(shop: Shop, data: Path) -> dict[str, list[Case]]:
    foods = pl.read_csv(data / "usda_sr28" / "abbrev.csv.gz", infer_schema=False)
    return usda_cases(shop, foods.select(id="NDB_No", name="Long_Desc", category="FdGrp_Desc").drop_nulls())


def journey(shop: Shop, _: Path) -> dict[str, list[Case]]:
    frames = journey_frames()
    import_frames(shop, frames)
    products = frames["products"].select("name", "category", product_id="id")
    bought = frames["purchases"].join(products, on="product_id").cast({"customer_id": pl.String})
    habits = bought.group_by("customer_id", "name").agg(ids=pl.col("product_id").cast(pl.String), lines=pl.len())
    regulars = habits.filter(pl.col("lines") >= 10).sort("customer_id", "name")
    shelved = bought.group_by("customer_id", "category").agg(ids=pl.col("product_id").cast(pl.String), lines=pl.len())
    shelved = shelved.filter(pl.col("lines") >= 10).sort("customer_id", "category")
    return {
        "name, from a regular buyer": [
            Case(name.lower(), _among(ids), customer) for customer, name, ids, _ in regulars.iter_rows()
        ],
        "everyday word, from a regular buyer": [
            Case(EVERYDAY[category], _among(ids), customer)
            for customer, category, ids, _ in shelved.iter_rows()
            if category in EVERYDAY
        ],
        "name, from a guest": [Case(name.lower(), named(name)) for name in products["name"].unique().sort()],
    }


def _among(ids: list[str]) -> Callable[[Product], bool]:
    return lambda product: product.id in ids


def _food(name: str) -> str:
    return name.partition(",")[0].lower()


def _holding(food: str) -> Callable[[Product], bool]:
    return lambda product: name_key(_food(product.name)) == name_key(food)


def outcomes(shop: Shop, cases: list[Case]) -> Iterator[tuple[Case, str]]:
    rng = random.Random(0)
    for case in rng.sample(cases, min(len(cases), MOST_QUESTIONS)):
        yield case, outcome(shop, case, rng.choice(FRAMES))


CATALOGUES = {"foodkeeper": foodkeeper, "sr28": sr28, "journey": journey}


def main() -> None:
    data, *wanted = sys.argv[1:]
    print(
        "| Catalogue | Asked for by | Questions | " + " | ".join(map(str.title, OUTCOMES)) + " |\n" + "|---" * 7 + "|"
    )
    for catalogue in wanted or CATALOGUES:
        with tempfile.TemporaryDirectory() as home:
            shop = Shop(Settings(home=Path(home)))
            for way, cases in CATALOGUES[catalogue](shop, Path(data)).items():
                counts = Counter(result for _, result in outcomes(shop, cases))
                shares = " | ".join(f"{counts[result] / counts.total():.1%}" for result in OUTCOMES)
                print(f"| {catalogue} | {way} | {counts.total()} | {shares} |", flush=True)
            shop.db.close()


if __name__ == "__main__":
    main()
