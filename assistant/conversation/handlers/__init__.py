"""One function for each Rasa action. Each takes a `Turn`, and tells it what to say and what to change.

The folders hold the three subjects. `choices` and `fragments` work out which of them a short answer belongs to.
"""
