"""Converts a Hugging Face encoder to the files that `SentenceEncoder` runs. A program, to keep torch out of Tact."""

import hashlib
import json
import shutil
import sys
from pathlib import Path

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor
from transformers import AutoModel, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase
from transformers.utils.hub import cached_file

from tact.assistant.encoder.quantising import quantise
from tact.assistant.rasa_runtime import sentence_encoder as files

PROBE = "How much is the 1.5 L oat milk? 燕麦奶多少钱？"
PIECE_FILES = ("sentencepiece.bpe.model", "spiece.model", "spm.model")
# Short and long, asked and answered: they show the quantiser how large each channel gets.
SAMPLES = (
    PROBE,
    "yes",
    "不用了",
    "what can you do",
    "add two dozen eggs and half a kilo of apples to my list",
    "帮我加三斤苹果，再把鸡蛋从清单上删掉",
    "i worry that i couldn't afford a hospital stay abroad!",
    "Contains wheat, soy and sesame. Keep chilled below 4 °C, and eat within 3 days of opening.",
    "被保险人因意外伤害住院的，本公司按合同约定给付保险金，每年最多180天。",
    "The cover pays up to $50,000 a year (less a $100 excess); it excludes conditions that began before the policy.",
)


class MeanOfTokens(torch.nn.Module):
    def __init__(self, model: PreTrainedModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.normalize(self.model(inputs_embeds=tokens).last_hidden_state.mean(1))


def export(name: str, folder: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name, attn_implementation="eager", dtype=torch.float32).eval()
    table = model.get_input_embeddings().weight.detach()
    np.save(folder / files.TOKEN_TABLE, table.half().numpy())
    export_tokenizer(name, tokenizer, folder)

    export_layers(model, [table[tokenizer.encode(text)][None] for text in SAMPLES], folder)
    marked, plain = tokenizer.encode(PROBE), tokenizer.encode(PROBE, add_special_tokens=False)
    start = marked.index(plain[0])
    manifest = {
        "name": name,
        "fingerprint": fingerprint(model),
        "dimension": model.config.hidden_size,
        "before": marked[:start],
        "after": marked[start + len(plain) :],
    }
    (folder / files.MANIFEST).write_text(json.dumps(manifest))


def export_tokenizer(name: str, tokenizer: PreTrainedTokenizerBase, folder: Path) -> None:
    for candidate in PIECE_FILES:
        if file := cached_file(name, candidate, _raise_exceptions_for_missing_entries=False):
            pieces = SentencePieceProcessor(model_file=file)
            ids = np.array(tokenizer.convert_tokens_to_ids(pieces.id_to_piece(list(range(len(pieces))))), np.int32)
            if ids[pieces.encode(PROBE)].tolist() == tokenizer.encode(PROBE, add_special_tokens=False):
                shutil.copyfile(file, folder / files.PIECES)
                np.save(folder / files.PIECE_IDS, ids)
                return
    backend = tokenizer.backend_tokenizer
    backend.no_padding()
    backend.save(str(folder / files.TOKENIZER))


def export_layers(model: PreTrainedModel, samples: list[torch.Tensor], folder: Path) -> None:
    program = torch.onnx.export(
        MeanOfTokens(model).eval(),
        (samples[0],),
        input_names=["tokens"],
        dynamic_shapes=({1: torch.export.Dim("length", max=2 * files.MAX_TOKENS)},),
    )
    assert program is not None
    quantise(program.model_proto, [{"tokens": sample.numpy()} for sample in samples], folder / files.LAYERS)


def fingerprint(model: PreTrainedModel) -> str:
    """Names the source weights, so that trained models stay valid on any machine that exports the same encoder."""
    weights = hashlib.sha256()
    for name, tensor in sorted(model.state_dict().items()):
        if not name.startswith("pooler."):  # unused, and random in checkpoints that lack it
            weights.update(tensor.contiguous().numpy())
    return weights.hexdigest()[:12]


if __name__ == "__main__":
    export(sys.argv[1], Path(sys.argv[2]))
