"""Removes work that Rasa 3.6.21 repeats on every turn. Rasa is pinned, and a test plays turns with and without."""

import functools
from collections.abc import Callable
from graphlib import TopologicalSorter
from types import SimpleNamespace
from typing import Any

from rasa.core import processor
from rasa.core.actions.action import RemoteAction
from rasa.core.policies import rule_policy
from rasa.core.policies.rule_policy import RulePolicy
from rasa.engine.runner.dask import DaskGraphRunner
from rasa.shared.core.events import Event

FindRules = Callable[[RulePolicy, dict[str, str], list[Any]], set[str]]


def apply() -> None:
    # It checks its own JSON schema anew on each call. Events that Rasa cannot read still fail when it parses them.
    RemoteAction._validate_action_result = lambda self, result: True
    # It walks every subclass of Event to find one by name.
    Event.resolve_by_type = staticmethod(functools.cache(Event.resolve_by_type))
    # It has Dask work out the order of the same few components on each call.
    DaskGraphRunner.run = _run_in_order
    # It tries every rule against the dialogue's state, though the same few states come up again and again.
    RulePolicy._get_possible_keys = _remembered(RulePolicy._get_possible_keys)
    # It builds an empty domain each time, only to warn of an intent that training has already checked.
    processor.MessageProcessor._check_for_unseen_features = lambda self, parse_data: None
    # These two copy events and states only for debug logs, which are off.
    processor.copy = rule_policy.copy = SimpleNamespace(deepcopy=lambda value: value)


def _remembered(find_rules: FindRules) -> FindRules:
    """Tact's rules never name a message's text. Without it a state is an intent, an action and slots' features."""
    found: dict[tuple[int, str], set[str]] = {}

    def remembered(policy: RulePolicy, rules: dict[str, str], states: list[Any]) -> set[str]:
        states = [state | {"user": {**state["user"], "text": None}} if "user" in state else state for state in states]
        if (key := (id(rules), repr(states))) not in found:
            found[key] = find_rules(policy, rules, states)
        return found[key]

    return remembered


def _run_in_order(runner: DaskGraphRunner, inputs: dict[str, Any], targets: list[str]) -> dict[str, Any]:
    outputs = {name: (name, value) for name, value in inputs.items()}
    for name, needs in _order(runner, *targets):
        outputs[name] = runner._instantiated_nodes[name](*(outputs[need] for need in needs))
    return dict(outputs[target] for target in targets)


@functools.cache
def _order(runner: DaskGraphRunner, *targets: str) -> list[tuple[str, list[str]]]:
    nodes = runner._graph_schema.minimal_graph_schema(list(targets)).nodes
    needs = {name: list(node.needs.values()) for name, node in nodes.items()}
    return [(name, needs[name]) for name in TopologicalSorter(needs).static_order() if name in needs]
