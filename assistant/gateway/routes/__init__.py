"""The HTTP routes that are not a channel."""
