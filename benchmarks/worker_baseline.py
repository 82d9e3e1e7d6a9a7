"""The plain way to serve Tact's models: eager torch behind a FastAPI route, JSON, one request at a time."""

import threading
from typing import Any

import msgspec
import torch
from fastapi import FastAPI
from transformers import AutoModel, AutoTokenizer

from tact.assistant import registry
from tact.assistant.settings import Settings
from tact.assistant.worker.kinds import KINDS

settings = Settings()
models = {
    name: KINDS[name].load(registry.version_folder(settings.home, standing.serving))
    for name, standing in registry.read(settings.home).items()
}
tokenizer, encoder = AutoTokenizer.from_pretrained(settings.encoder), AutoModel.from_pretrained(settings.encoder).eval()
one_at_a_time = threading.Lock()
app = FastAPI()
torch.set_num_threads(1)  # beside its callers on two cores, a second thread only slows it


@app.post("/score")
def score(body: dict[str, Any]) -> dict[str, Any]:
    requests = {name: msgspec.convert(body[name], type(KINDS[name].example)) for name in models if name in body}
    with one_at_a_time, torch.no_grad():
        if "text" in body:
            hidden = encoder(**tokenizer(body["text"], return_tensors="pt")).last_hidden_state
            vector = torch.nn.functional.normalize(hidden.mean(1)).numpy().tobytes()
            requests["spqi"] = msgspec.structs.replace(requests["spqi"], vector=vector)
        return {name: msgspec.to_builtins(models[name].score([request])[0]) for name, request in requests.items()}
