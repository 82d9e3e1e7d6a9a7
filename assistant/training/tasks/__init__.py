"""For each model: what it learns from in a shop's records, and what it is examined on."""
