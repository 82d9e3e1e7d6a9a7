"""The HTTP application: the routes that are not a channel, and `app`, which joins them to those that are."""
