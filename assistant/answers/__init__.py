"""Answers that quote what the shop wrote."""

from tact.assistant.answers.retrieval import Answer, find_answer
from tact.assistant.answers.topics import sensitive_kind, topic_of

__all__ = ["Answer", "find_answer", "sensitive_kind", "topic_of"]
