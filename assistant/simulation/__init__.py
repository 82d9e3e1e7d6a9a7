"""`tact simulate`: an experiment on the demo shop's simulated shoppers."""
