PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
UV_INSTALL := $(BIN)/uv pip install --python $(BIN)/python --no-deps --compile-bytecode
UV_COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
# Drops the markers that only repeat where Tact runs.
PLAIN := sed -E "s/python_full_version < '3.12' and //; s/( ;| and) \(sys_platform == 'darwin' or sys_platform == 'linux'\)$$//"

.PHONY: chat setup test lint bench reference requirements
.SILENT:

chat: setup
	$(BIN)/tact chat

setup: .venv/.tact
	$(BIN)/python -m compileall -q actions assistant models
	$(BIN)/tact setup </dev/null

test: setup lint
	sh tests/install-programs.sh
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup .venv/.dev
	$(BIN)/python -m benchmarks.speed

reference: .venv/.tact
	$(BIN)/python docs/reference.py

# Pins both environments anew, from pyproject.toml and requirements/rasa.in.
requirements: .venv/.tact
	$(UV_COMPILE) requirements/rasa.in --override requirements/rasa-overrides.txt | $(PLAIN) >requirements/rasa.txt
	echo torch | $(UV_COMPILE) pyproject.toml --all-extras --group dev --excludes - | $(PLAIN) >.venv/all.txt
	echo torch | $(UV_COMPILE) pyproject.toml --extra journey --extra postgres --excludes - | $(PLAIN) >requirements/app.txt
	grep -vxFf requirements/app.txt .venv/all.txt >requirements/dev.txt

# Each step leaves its mark only when it has finished, so an interrupted set-up resumes at that step.
# pip installs torch because it takes the small CPU build where its settings offer one.
.venv/.torch:
	echo "Making a Python 3.11 environment in .venv" >&2
	sh requirements/make-venv.sh "$(PYTHON)" </dev/null >&2
	echo "Installing PyTorch" >&2
	$(BIN)/pip install --quiet --no-compile uv torch==2.13.0 </dev/null >&2 || $(call failed,PyTorch)
	touch $@

.venv/.tact: .venv/.torch pyproject.toml requirements/app.txt
	echo "Installing Tact and its libraries" >&2
	$(UV_INSTALL) --quiet --reinstall -r requirements/app.txt -e . </dev/null || $(call failed,the libraries)
	touch $@

.venv/.dev: .venv/.tact requirements/dev.txt
	echo "Installing the tools for tests and benchmarks" >&2
	$(UV_INSTALL) --quiet --reinstall -r requirements/dev.txt </dev/null || $(call failed,the tools)
	touch $@

failed = { echo "tact: Could not install $(1): check the network, then run make again." >&2; exit 1; }
