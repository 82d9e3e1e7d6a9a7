"""Pipeline components that let one Rasa model read English, Chinese and a mix of the two."""

import functools
import logging
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jieba
import opencc
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.tokenizers.tokenizer import Token, Tokenizer
from rasa.shared.nlu.constants import TEXT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from .sentence_encoder import SentenceEncoder, pack_vector

HAN = "\u3400-\u9fff"
RUN = re.compile(f"([{HAN}]+)|[^\\W_{HAN}]+(?:['.][^\\W_{HAN}]+)*")
SIMPLIFIER = opencc.OpenCC("t2s")

jieba.setLogLevel(logging.WARNING)
jieba.dt.tmp_dir = os.environ["TACT_ENCODER_FOLDER"]  # its index would otherwise be shared with every user, in /tmp


def fold(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    return text if text.isascii() else SIMPLIFIER.convert(text)


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_TOKENIZER, is_trainable=False)
class TextTokenizer(Tokenizer):
    """Words, with Chinese cut by jieba. Unlike Rasa's JiebaTokenizer, it never makes a token of a space."""

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"intent_tokenization_flag": False, "intent_split_symbol": "_"}

    def tokenize(self, message: Message, attribute: str) -> list[Token]:
        text = fold(message.get(attribute))
        return list(self._words(text)) or [Token(text, 0)]

    @staticmethod
    def _words(text: str) -> Iterator[Token]:
        for run in RUN.finditer(text):
            if run[1]:
                yield from (Token(word, run.start() + start) for word, start, _ in jieba.tokenize(run[1]))
            else:
                yield Token(run[0], run.start())


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=False)
class SentenceFeaturizer(GraphComponent):
    """Encodes the message once, for the classifier and, through the parse data, for the actions."""

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "SentenceFeaturizer":
        return cls()

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        self.process(training_data.training_examples)
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        encoder = _encoder()
        for message in messages:
            if text := message.get(TEXT):
                vector = encoder.encode([fold(text)])
                message.set("sentence_vector", pack_vector(vector[0]), add_to_output=True)
                message.set("encoder", encoder.fingerprint, add_to_output=True)
        return messages


@functools.cache
def _encoder() -> SentenceEncoder:
    return SentenceEncoder(Path(os.environ["TACT_ENCODER_FOLDER"]))
