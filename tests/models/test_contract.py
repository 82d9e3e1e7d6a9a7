"""What every model promises, checked on all four."""

import itertools
import json
import shutil
from dataclasses import dataclass
from types import ModuleType

import msgspec
import pytest
import torch
from safetensors.numpy import save

from tact.models.errors import ModelFileError, NotEnoughDataError
from tact.models.hcdir.model import HCDIR
from tact.models.hconvonet.model import HConvoNet
from tact.models.item_item.model import ItemItem
from tact.models.spqi.model import SPQI
from tact.models.storage import ARRAYS, DETAILS
from tests.models import hcdir_toy, hconvonet_toy, item_item_toy, spqi_toy

TOYS = {SPQI: spqi_toy, HConvoNet: hconvonet_toy, HCDIR: hcdir_toy, ItemItem: item_item_toy}
DEVICES = ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]
torch.backends.cudnn.allow_tf32 = False  # its three digits would hide the differences that these tests look for


@dataclass
class Case:
    kind: type
    device: str
    toy: ModuleType
    model: object
    steps: list
    folder: object


@pytest.fixture(scope="module", params=itertools.product(TOYS, DEVICES), ids=lambda one: f"{one[0].__name__}-{one[1]}")
def case(request, tmp_path_factory):
    kind, device = request.param
    toy, steps = TOYS[kind], []
    model = kind.fit(toy.data(), toy.config(), seed=1, device=device, progress=lambda *step: steps.append(step))
    folder = tmp_path_factory.mktemp("model")
    model.save(folder)
    return Case(kind, device, toy, model, steps, folder)


def leaves(value):
    if isinstance(value, dict):
        value = list(value.values())
    return [leaf for part in value for leaf in leaves(part)] if isinstance(value, list | tuple) else [value]


def assert_close(results, expected):
    assert leaves(msgspec.to_builtins(results)) == pytest.approx(leaves(msgspec.to_builtins(expected)), abs=1e-5)


def all_requests(toy):
    return [*toy.requests(), toy.unknown_request(), toy.empty_request()]


def test_a_batch_scores_as_its_requests_do_alone(case):
    requests = all_requests(case.toy)
    assert_close(case.model.score(requests), [case.model.score([request])[0] for request in requests])


def test_known_requests_get_their_own_answers(case):
    first, second, *_ = results = case.model.score(case.toy.requests())
    assert first != second
    assert not any(result.cold for result in results)


@pytest.mark.parametrize("stranger", ["unknown_request", "empty_request"])
def test_a_stranger_in_a_batch_gets_a_cold_result_and_changes_no_other(case, stranger):
    first, *rest = known = case.toy.requests()
    results = case.model.score([first, getattr(case.toy, stranger)(), *rest])
    assert results.pop(1).cold
    assert_close(results, case.model.score(known))


def test_an_empty_batch(case):
    assert case.model.score([]) == []


def test_requests_and_results_survive_the_wire(case):
    requests = all_requests(case.toy)
    for message in [*requests, *case.model.score(requests)]:
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(message), type=type(message)) == message


def test_a_loaded_model_scores_as_the_saved_one(case):
    requests = all_requests(case.toy)
    assert case.kind.load(case.folder, case.device).score(requests) == case.model.score(requests)


@pytest.mark.skipif(len(DEVICES) == 1, reason="needs a GPU")
def test_a_model_trained_on_one_device_scores_the_same_on_the_other(case):
    requests, [other] = all_requests(case.toy), set(DEVICES) - {case.device}
    assert_close(case.kind.load(case.folder, other).score(requests), case.model.score(requests))


def test_a_saved_model_holds_no_pickle_and_names_no_customer(case):
    assert {path.name for path in case.folder.iterdir()} == {DETAILS, ARRAYS}
    assert not {f"c{n}" for n in range(60)} & set(leaves(json.loads((case.folder / DETAILS).read_bytes())))


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        (DETAILS, lambda content: content.replace(b'"format":1', b'"format":999')),
        (DETAILS, lambda content: content.replace(b'"kind":"', b'"kind":"other-', 1)),
        (DETAILS, lambda content: content[:-9]),
        (ARRAYS, lambda content: content[:-9]),
        (ARRAYS, lambda content: save({})),
    ],
    ids=["later format", "other kind", "details cut short", "arrays cut short", "no arrays"],
)
def test_files_that_cannot_be_read_are_refused_in_one_line(case, tmp_path, name, damage):
    folder = shutil.copytree(case.folder, tmp_path / "copy")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(ModelFileError) as refusal:
        case.kind.load(folder)
    assert "\n" not in str(refusal.value)


def test_the_seed_reproduces_the_model(case):
    if case.device != "cpu":
        pytest.skip("CUDA adds in no fixed order")
    torch.rand(1)
    again = case.kind.fit(case.toy.data(), case.toy.config(), seed=1, device="cpu")
    assert_close(again.score(case.toy.requests()), case.model.score(case.toy.requests()))


def test_every_stage_reports_its_progress_to_the_end(case):
    last = {stage: (done, total) for stage, done, total in case.steps}
    assert last
    assert all(done == total for done, total in last.values())


def test_too_little_data_is_refused_with_how_much_is_needed(case):
    with pytest.raises(NotEnoughDataError, match=r"needs \d+ .+, and has \d+") as refusal:
        case.kind.fit(case.toy.data(customers=1), case.toy.config())
    assert refusal.value.have < refusal.value.need
