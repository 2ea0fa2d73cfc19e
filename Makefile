PYTHON ?= python3
KILLS ?= 100
BIN := .venv/bin

.PHONY: run test test-slow lint soak bench lock

run: .venv/.run
	$(BIN)/referee run --or-play

test: .venv/.dev
	$(BIN)/pytest -n 2 -m 'not slow'

test-slow: .venv/.dev
	$(BIN)/pytest -n 2 -m slow

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/.dev
	SOAK_KILLS=$(KILLS) $(BIN)/pytest tests/soak --show-capture=no

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(if $(filter command line,$(origin NAME)),$(NAME))

lock: .venv/.dev
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml \
		--extra postgres -o requirements.txt
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml \
		--all-extras -c requirements.txt -o requirements-dev.txt

.venv/.run: pyproject.toml requirements.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -r requirements.txt -e .
	touch $@

.venv/.dev: .venv/.run requirements-dev.txt
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@
