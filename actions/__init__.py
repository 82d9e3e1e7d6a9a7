"""Rasa custom actions: each reads the tracker, calls the application and utters the reply."""
