"""One function for each Rasa action. Each takes a `Turn`, and tells it what to say and what to change."""
