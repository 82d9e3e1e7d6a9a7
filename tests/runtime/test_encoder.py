import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel, BertTokenizer

from tact.assistant.encoder import load_encoder
from tact.assistant.settings import Settings
from tests.support.server import tact

SENTENCES = ["yes", "how long do dried lentils need to soak?", "這個燕麥奶要多少錢", "加 2 盒 oat milk 🥛"]


def original_vectors(name):
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    with torch.no_grad():
        means = [model(**tokenizer(text, return_tensors="pt")).last_hidden_state.mean(1) for text in SENTENCES]
    return torch.nn.functional.normalize(torch.cat(means)).numpy()


def test_the_converted_encoder_agrees_with_the_original():
    settings = Settings()
    cosines = (load_encoder(settings).encode(SENTENCES) * original_vectors(settings.encoder)).sum(1)
    assert cosines.min() > 0.993


def test_an_encoder_in_a_folder_works_without_sentencepiece(tmp_path):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "how", "long", "yes", "oat", "milk"]
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(words), hidden_size=128, num_hidden_layers=1, num_attention_heads=2, intermediate_size=128
    )
    BertModel(config).save_pretrained(tmp_path / "tiny")
    BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(tmp_path / "tiny")

    encoder = load_encoder(Settings(encoder=str(tmp_path / "tiny"), cache=tmp_path / "cache"))

    np.testing.assert_allclose(encoder.encode(SENTENCES), original_vectors(tmp_path / "tiny"), atol=0.01)
    assert encoder.fingerprint != load_encoder(Settings()).fingerprint


def test_without_a_network_the_first_download_fails_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "nothing-downloaded"))
    done = tact(tmp_path / "home", "actions", "--port", 0, cache=tmp_path / "cache")
    assert done.returncode == 1
    assert "network" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
