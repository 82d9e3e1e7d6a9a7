"""The four models, named without importing them: a worker with nothing trained never pays for torch."""

import pkgutil
from pathlib import Path
from typing import Any

from msgspec.msgpack import Decoder

from tact.models.hcdir.messages import InsuranceRequest, InsuranceResult
from tact.models.hconvonet.messages import CUSTOMER, IntentRequest, IntentResult
from tact.models.item_item.messages import RelatedRequest, RelatedResult
from tact.models.spqi.messages import QuestionRequest, QuestionResult


class Kind:
    def __init__(self, title: str, decides: str, path: str, example: Any, result: type[Any]) -> None:
        """`example` is a request that warms a newly loaded model."""
        self.title, self.decides, self._path, self.example = title, decides, path, example
        self.decode_request = Decoder(type(example)).decode
        self.decode_result = Decoder(result).decode

    @property
    def model(self) -> Any:
        return pkgutil.resolve_name(self._path)

    def load(self, folder: Path, device: str | None = None) -> Any:
        return self.model.load(folder, device)


KINDS = {
    "spqi": Kind(
        "SPQI",
        "whether to offer add-to-list after a product question",
        "tact.models.spqi.model:SPQI",
        QuestionRequest("", as_of=0),
        QuestionResult,
    ),
    "hconvonet": Kind(
        "HConvoNet",
        "when to bring up insurance",
        "tact.models.hconvonet.model:HConvoNet",
        IntentRequest([(CUSTOMER, "hello 你好")]),  # the Chinese loads jieba's dictionary
        IntentResult,
    ),
    "hcdir": Kind(
        "HCDIR",
        "which insurance to suggest",
        "tact.models.hcdir.model:HCDIR",
        InsuranceRequest([], []),
        InsuranceResult,
    ),
    "item_item": Kind(
        "Item-item",
        "which products to suggest",
        "tact.models.item_item.model:ItemItem",
        RelatedRequest(),
        RelatedResult,
    ),
}
