"""A sentence's names: `spelling` mends it, `scanning` finds hits, `stretches` widens them, `mentions` sums up."""
