#!/bin/sh
# Makes .venv on Python 3.11, the one version that runs both Rasa and current libraries. Usage: make-venv.sh PYTHON
set -eu

if "$1" -c 'import sys; sys.exit(sys.version_info[:2] != (3, 11))'; then
    "$1" -m venv --clear .venv
else
    "$1" -m venv --clear .venv-bootstrap
    .venv-bootstrap/bin/pip install --quiet uv
    .venv-bootstrap/bin/uv venv --clear --seed --python 3.11 .venv || {
        echo "tact: Tact needs Python 3.11, and none could be found or fetched. Install it, then run make again." >&2
        exit 1
    }
    rm -r .venv-bootstrap
fi
