# `make run` and `make test` need only Python 3.11 or later, and set up the rest.

PYTHON ?= $(shell sh scripts/find-python.sh)
BIN := .venv/bin
TORCH ?= torch==2.13.0
# The types of training/ cannot be checked without PyTorch's.
WITHOUT_TORCH := --exclude training/ --follow-imports silent
# The tests start hundreds of processes. What they import is compiled once, and nothing else is.
unexport PYTHONDONTWRITEBYTECODE
INSTALL := $(BIN)/pip install --quiet --no-compile

.PHONY: run test test-all lint kernel torch tools programs pins

run: .venv/.run
	@exec $(BIN)/pusoydos serve $(ARGS)

test:
	@$(MAKE) --no-print-directory --jobs 3 lint kernel
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

# With the training tests, which need PyTorch. On Linux its usual wheel brings 2.7 GB of CUDA.
test-all:
	@$(MAKE) --no-print-directory test EXTRA=torch

lint: tools $(EXTRA)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy $$($(BIN)/pip show --quiet torch 2>/dev/null || echo $(WITHOUT_TORCH))
	$(BIN)/lint-imports --no-logo
	npm run --silent check

# Otherwise each of the tests' processes would compile it, and the first tests would wait.
kernel: .venv/.dev
	$(BIN)/python -c "from pusoydos.server.workers.compiler import compile_all; compile_all()"

torch: .venv/.train
	@$(BIN)/python -c "import torch"

tools: .venv/.dev programs

programs:
	@sh scripts/system-packages.sh
	@$(MAKE) --silent node_modules/.package-lock.json

# Rewrites constraints.txt from what is installed, after you have upgraded something in .venv.
pins:
	$(BIN)/pip list --format freeze --exclude-editable --exclude pip --exclude torch > constraints.txt

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "pusoydos needs Python 3.11 or later: install it, or pass PYTHON=path"; exit 1; }
	@$(PYTHON) -m venv .venv || { echo "On Debian or Ubuntu, run: sudo apt-get install python3-venv"; exit 1; }

.venv/.run: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv; this takes a minute, once."
	@$(BIN)/python scripts/install.py
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --constraint constraints.txt --group dev --editable ".[postgres,envs]"
	@touch .venv/.run $@

.venv/.train: .venv/.dev
	$(INSTALL) --constraint constraints.txt "$(TORCH)"
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci
