import pytest
import yaml

from tact.actions.registry import HANDLERS
from tact.assistant.errors import TactError
from tact.assistant.plugin.bot import examples_in, read_bot
from tact.assistant.plugin.files import write_plugin
from tact.assistant.plugin.routing import routes
from tests.support.server import tact


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def written(bot, count=3):
    domain, rules, examples = (yaml.safe_load(path.read_text()) for path in write_plugin(read_bot(bot), count))
    return domain, rules["rules"], list(examples_in(examples))


def test_the_table_reaches_every_action_as_the_rules_do():
    assert set(routes().values()) == set(HANDLERS)
    assert routes()["edit", "affirm"] == "action_tact_accept"
    assert routes()["tact_clear_form", "affirm"] == "action_tact_clear_list"
    assert routes()["tact_clear_form", "deny"] == "action_tact_decline"
    assert routes()["age", "inform"] == "action_tact_take_age"


def test_it_changes_no_file_and_writes_all_or_nothing(bot, shop):
    before = contents(bot)
    assert tact(shop.home, "plugin", cwd=bot).returncode == 0
    assert before.items() < contents(bot).items()

    (bot / "domain/tact.yml").unlink()
    before = contents(bot)
    again = tact(shop.home, "plugin", bot)
    assert (again.returncode, contents(bot)) == (1, before)
    assert "rules.yml" in again.stderr


def test_the_bots_intents_and_examples_stay_its_own(bot):
    (bot / "domain").mkdir()
    (bot / "domain/more.yml").write_bytes(b"\xef\xbb\xbfintents:\r\n- ask_price: {use_entities: []}\r\n- yes\r\n")
    (bot / "data/more.yml").write_text("nlu:\n- intent: yes\n  examples:\n  - text: '[Sure](word)!'\n")
    domain, rules, examples = written(bot, count=500)
    claimed = {choice["intent"] for choice in rules[0]["steps"][0]["or"]}
    assert claimed == set(domain["intents"]) == {intent for intent, _ in examples} - {"affirm", "deny"}
    assert {"list_add", "ask_stock"} <= claimed
    assert claimed.isdisjoint({"ask_price", "greet", "affirm", "out_of_scope", "nlu_fallback"})
    assert {"yes", "sure", "ok"} & {text for _, text in examples} == {"ok"}
    assert not any({"not", "good"} & set(text.split()) for intent, text in examples if intent in ("affirm", "deny"))


def test_a_bot_whose_yes_has_another_name_is_told_to_rename_it(bot):
    examples = bot / "data/nlu.yml"
    examples.write_text(examples.read_text().replace("intent: affirm", "intent: confirm"))
    before = contents(bot)
    with pytest.raises(TactError, match=r"`confirm`\. Rename that intent to `affirm`"):
        written(bot)
    assert contents(bot) == before


def test_a_chinese_bot_gets_chinese_examples(bot):
    (bot / "config.yml").write_text("language: zh\n")
    assert any("多少" in text for intent, text in written(bot)[2] if intent == "ask_price")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("domain.yml", None, "not a Rasa project"),
        ("domain.yml", "intents: [", "domain.yml is not valid YAML"),
        ("data/nlu.yml", "- a list", "nlu.yml is not laid out"),
        ("config.yml", "language: fr", "'fr'"),
    ],
)
def test_a_project_that_cannot_be_read_is_refused_with_the_cause(bot, name, text, cause):
    (bot / name).write_text(text) if text else (bot / name).unlink()
    with pytest.raises(TactError, match=cause):
        read_bot(bot)
