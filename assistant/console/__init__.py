"""The operator's console: pages rendered here, with no script and nothing from other sites."""

from tact.assistant.console.pages import router

__all__ = ["router"]
