# `make table5.3` sets up an environment and prints that table; any id of `make list` works.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
TABLES := $(basename $(notdir $(wildcard experiments/*/*.yaml)))

.PHONY: list test lint docs check benchmarks reproduce-all reproduce-quick $(TABLES)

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
