"""An endless, seeded stream of what shoppers say. No message repeats."""

import random
from collections.abc import Iterator, Sequence

from tact.assistant.catalog import Product

# A weight, and a sentence to fill with a product or a number.
ENGLISH = [
    (5, "how much is the {product}"),
    (2, "do you have any {product}"),
    (1, "how many calories are in {product}"),
    (1, "how should I store {product}"),
    (1, "where does the {product} come from"),
    (3, "add {count} {product} to my list"),
    (1, "take {product} off my list"),
    (1, "what is on my list"),
    (1, "we are going abroad in {count} weeks and I worry about the cost"),
]
CHINESE = [(2, "{product}多少钱"), (1, "有{product}吗"), (1, "帮我加{count}个{product}")]
ENGLISH_AROUND = (
    ["", "hi, ", "okay, ", "so ", "um ", "right, ", "well, ", "hey, "],
    ["", " please", "?", ".", " then"],
)
CHINESE_AROUND = (["", "请问", "那个", "你好，", "嗯", "对了，"], ["", "？", "。", "啊", "呢"])


def messages(products: Sequence[Product], seed: int = 0) -> Iterator[str]:
    dice = random.Random(seed)
    forms = [(weight, text, "en", ENGLISH_AROUND) for weight, text in ENGLISH]
    forms += [(weight, text, "zh", CHINESE_AROUND) for weight, text in CHINESE]
    weights = [form[0] for form in forms]
    said: set[str] = set()
    while True:
        _, text, language, (before, after) = dice.choices(forms, weights)[0]
        filled = text.format(product=dice.choice(products).title(language).lower(), count=dice.randint(2, 9))
        message = dice.choice(before) + filled + dice.choice(after)
        if message not in said:
            said.add(message)
            yield message
