"""Each model's page has one library example, which must run and print what its last comment says."""

import re
from pathlib import Path

import pytest

PAGES = Path(__file__).parents[2] / "docs" / "models"


@pytest.mark.parametrize("page", ["spqi", "item-item"])
def test_the_example_prints_what_it_says(page, capsys):
    [example] = re.findall(r"```python\n(.*?)```", (PAGES / f"{page}.md").read_text(encoding="utf-8"), re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out.strip() == example.rpartition("# ")[2].strip()
