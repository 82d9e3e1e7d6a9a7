"""The only code that runs inside Rasa's environment, where it is the package `tact_rasa`."""
