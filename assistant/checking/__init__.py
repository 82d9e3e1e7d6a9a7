"""`tact check`: written conversations, played against a copy of a shop."""
