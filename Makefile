# `make table5.3` sets up an environment and prints that table; any id of `make list` works.
PYTHON ?= python3
VENV ?= .venv
LOWEST ?= .venv-lowest
BIN := $(VENV)/bin
TABLES := $(basename $(notdir $(wildcard experiments/*/*.yaml)))

.PHONY: list test test-lowest lint docs check benchmarks reproduce-all reproduce-quick $(TABLES)

list: $(VENV)/.run
	@$(BIN)/privml list

$(TABLES): $(VENV)/.run
	@$(BIN)/privml run $@ $(ARGS)

reproduce-all: $(VENV)/.run
	@$(BIN)/privml run --all --fetch $(ARGS)

reproduce-quick: $(VENV)/.run
	@$(BIN)/privml run --all --quick $(ARGS)

check: $(VENV)/.run
	$(BIN)/privml check $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --quiet $(ARGS)

# The tests, with each dependency at exactly the lower bound that pyproject.toml gives it.
test-lowest: $(LOWEST)/.dev
	$(LOWEST)/bin/pytest --numprocesses auto --maxprocesses 4 --quiet $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: $(VENV)/.dev
	$(BIN)/mkdocs build

benchmarks: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[all]" >&2
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]" >&2
	@touch $@ $(VENV)/.run

$(LOWEST)/.dev: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	grep -Eo '"[A-Za-z0-9_-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' > $(LOWEST)/bounds.txt
	$(LOWEST)/bin/pip install --quiet --no-compile --constraint $(LOWEST)/bounds.txt --editable ".[dev]" >&2
	@touch $@
