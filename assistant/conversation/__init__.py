"""A turn of conversation: what was said, what is answered, and what that changes."""
