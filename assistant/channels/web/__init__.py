"""The web chat: a page that holds no data, and the two routes that it calls with a short-lived token."""

from tact.assistant.channels.web.routes import router
from tact.assistant.channels.web.tokens import issue_token, page_path

__all__ = ["issue_token", "page_path", "router"]
