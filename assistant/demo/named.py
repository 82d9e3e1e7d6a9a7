"""The demo customers to chat as. Between them they meet each kind of offer, and silence."""

from typing import NamedTuple


class Try(NamedTuple):
    say: str
    offer: tuple[str, str] | None  # the kind and the product that the trained models should then come up with


class NamedCustomer(NamedTuple):
    habit: str
    tries: tuple[Try, ...]
    age: int
    lifestyle: str
    regulars: tuple[str, ...]
    language: str = "en"
    consents: bool = True


NAMED_CUSTOMERS = {
    "amy": NamedCustomer(
        "buys oat milk every week, and has no cat",
        (Try("how much is cat litter", None), Try("how much is oat milk", ("add_to_list", "oat-milk"))),
        age=32,
        lifestyle="plant_based",
        regulars=("oat-milk", "bananas", "tofu", "sourdough"),
    ),
    "ben": NamedCustomer(
        "is never without ground coffee, which is on a deal",
        (Try("add bananas", ("deal", "ground-coffee")),),
        age=71,
        lifestyle="senior",
        regulars=("ground-coffee", "whole-milk-1l", "porridge-oats"),
    ),
    "cara": NamedCustomer(
        "has a dog and no insurance",
        (Try("I worry that I could not afford a big vet bill", ("insurance", "pet")),),
        age=41,
        lifestyle="dog_owner",
        regulars=("dog-food", "dog-treats", "apples"),
    ),
    "li": NamedCustomer(
        "shops in Chinese, and cooks most nights",
        (Try("加一包意大利面", ("related", "marinara-sauce")), Try("鸡蛋多少钱", ("add_to_list", "eggs"))),
        age=38,
        lifestyle="home_cook",
        regulars=("eggs", "jasmine-rice", "bok-choy"),
        language="zh",
    ),
    "dan": NamedCustomer(
        "shops like Cara, but has not consented to marketing",
        (Try("I worry that I could not afford a big vet bill", None),),
        age=41,
        lifestyle="dog_owner",
        regulars=("dog-food", "dog-treats", "apples"),
        consents=False,
    ),
}
DEFAULT_CUSTOMER = next(iter(NAMED_CUSTOMERS))
