"""What every step shares: the turn itself, what it remembers of earlier ones, and the words of its reply."""

from tact.assistant.conversation.turn.turn import Handler, Turn

__all__ = ["Handler", "Turn"]
