"""Each library example in the docs must run, and print what its last comment says."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["models.md", "insurance-models.md"])
def test_the_examples_print_what_they_say(page, capsys):
    examples = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert len(examples) >= 2
    for example in examples:
        exec(example, {})
        assert capsys.readouterr().out.strip() == example.rpartition("# ")[2].strip()
