"""Channels: each adapts one way of talking to `Gateway.take_turn`."""
