"""What live turns ask of the models. Nothing here imports torch: trained models answer from the worker."""

from tact.assistant.predictions.predict import predict
from tact.assistant.predictions.types import Predictions, Question, Ranked, Ranking, Score, Unavailable, Wanted

__all__ = ["Predictions", "Question", "Ranked", "Ranking", "Score", "Unavailable", "Wanted", "predict"]
