"""Logging a fault without logging what a customer wrote."""

import traceback

from sqlalchemy.exc import OperationalError

from tact.assistant.errors import UnavailableError


def describe_fault(error: BaseException) -> str:
    """Its type and place. Its message is left out if it could quote the data that caused it."""
    if isinstance(error, OperationalError):
        return f"the database says: {str(error.orig).splitlines()[0]}"
    if isinstance(error, UnavailableError | OSError):
        return f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    return f"{type(error).__name__} at " + " < ".join(f"{frame.filename}:{frame.lineno}" for frame in reversed(frames))
