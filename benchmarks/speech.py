"""A voice and an ear for benchmarks/spoken.py: Piper's voices, run in ONNX Runtime, and Whisper. Needs espeak-ng."""

import json
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

VOICES = (
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "en/en_US/john/medium/en_US-john-medium",
    "en/en_GB/cori/high/en_GB-cori-high",
)
WHISPER, SAMPLE_RATE = "openai/whisper-base", 16_000


def synthesise(text: str, voice: str) -> NDArray[np.float32]:
    session, config = _piper(voice)
    command = ["espeak-ng", "-q", "--ipa", "-v", config["espeak"]["voice"], text]
    clauses = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip().splitlines()
    phonemes, known = ", ".join(map(str.strip, clauses)) + text[-1], config["phoneme_id_map"]
    ids = [number for sign in f"^{phonemes}" if sign in known for number in known[sign] + known["_"]] + known["$"]
    scales = [config["inference"][name] for name in ("noise_scale", "length_scale", "noise_w")]
    inputs = {"input": [ids], "input_lengths": [len(ids)], "scales": np.array(scales, np.float32)}
    return resample_poly(session.run(None, inputs)[0].ravel(), SAMPLE_RATE, config["audio"]["sample_rate"])


def transcribe(audio: NDArray[np.float32]) -> str:
    processor, model = _whisper()
    features = processor(audio, sampling_rate=SAMPLE_RATE, return_tensors="pt").input_features
    tokens = model.generate(features, language="en", task="transcribe")
    return processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()


@cache
def _piper(voice: str) -> tuple[onnxruntime.InferenceSession, dict[str, Any]]:
    model, config = (hf_hub_download("rhasspy/piper-voices", f"{voice}.{kind}") for kind in ("onnx", "onnx.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options), json.loads(Path(config).read_bytes())


@cache
def _whisper() -> tuple[WhisperProcessor, WhisperForConditionalGeneration]:
    return WhisperProcessor.from_pretrained(WHISPER), WhisperForConditionalGeneration.from_pretrained(WHISPER)
