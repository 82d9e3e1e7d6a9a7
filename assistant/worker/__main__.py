"""`python -m tact.assistant.worker --port N` serves the models of TACT_HOME on loopback."""

import os

if __name__ == "__main__":
    os.environ.setdefault("MOSEC_LOG_LEVEL", "warning")  # mosec reads it on import

    from tact.assistant.settings import Folders
    from tact.assistant.worker.hosting import host

    host(Folders().home)
