from string import Formatter

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tact.assistant.language.amounts import Amount, read_amount
from tact.assistant.language.lexicon import LANGUAGES
from tact.assistant.language.phrasebook import atoms_of
from tact.assistant.language.speech import speakable
from tact.assistant.language.text import fold, language_of_tag
from tact.assistant.paths import DOMAIN

SMALL = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
SMALL += ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
DIGITS = "零一二三四五六七八九"


def english(number):
    if number >= 100:
        return f"{SMALL[number // 100]} hundred" + (f" and {english(number % 100)}" if number % 100 else "")
    return SMALL[number] if number < 20 else TENS[number // 10 - 2] + (f"-{SMALL[number % 10]}" if number % 10 else "")


def chinese(number):
    hundreds, tens, ones = map(int, f"{number:03}")
    head = f"{DIGITS[hundreds]}百" if hundreds else ""
    middle = f"{DIGITS[tens]}十" if tens else "零" if hundreds and ones else ""
    return (head + middle + (DIGITS[ones] if ones else "")).removeprefix("一" if 10 <= number < 20 else "")


def amount_of(text):
    amount, end = read_amount(atoms_of(text), 0)
    assert end == len(atoms_of(text))
    return amount


@given(st.integers(1, 999))
def test_a_count_reads_the_same_however_it_is_written(count):
    for text in (f"{count} boxes", f"{english(count)} boxes", f"{chinese(count)}盒", f"{count}盒"):
        assert amount_of(text) == Amount(count=count, packs=True), text


@given(st.integers(1, 99), st.integers(1, 9))
def test_spoken_decimals(whole, tenth):
    for text in (
        f"{whole}.{tenth} kg",
        f"{english(whole)} point {SMALL[tenth]} kilos",
        f"{chinese(whole)}点{DIGITS[tenth]}公斤",
    ):
        assert amount_of(text) == Amount(measure=float(f"{whole}.{tenth}"), unit="kg"), text


@given(st.integers(1, 99))
def test_halves_and_units(count):
    assert amount_of(f"{english(count)} and a half kilos").measure == count + 0.5
    assert amount_of(f"{english(count)} kilos and a half").measure == count + 0.5
    assert amount_of(f"{chinese(count)}斤半").measure == (count + 0.5) / 2
    assert amount_of(f"{count * 10} grams").measure == pytest.approx(count / 100)
    assert amount_of(f"{english(count)} dozen").count == count * 12


@pytest.mark.parametrize("tag", ["zh", "zh-CN", "zh-Hans", "zh_TW", "ZH-hant"])
def test_every_tag_for_chinese(tag):
    assert language_of_tag(tag) == "zh"


@given(st.text())
def test_folding_keeps_positions(text):
    assert len(fold(text)) == len(text)


@given(st.text(st.sampled_from('a1 牛&<>[]{}*#|/\\"_~×😀%°')), st.sampled_from(LANGUAGES))
def test_speech_holds_no_signs(text, language):
    assert set(speakable(text, language)).isdisjoint('&<>[]{}*#|/\\"_~×😀%°')


def test_every_reply_is_worded_in_every_language():
    for name, variations in yaml.load(DOMAIN.read_bytes(), yaml.CSafeLoader)["responses"].items():
        assert sorted(each["metadata"]["language"] for each in variations) == [*LANGUAGES], name
        fields = {
            frozenset(field for _, field, _, _ in Formatter().parse(each["text"]) if field) for each in variations
        }
        assert len(fields) == 1 or name == "utter_tact_money_voice", name
