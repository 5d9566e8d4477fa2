PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint bench pictures lock

demo: .venv/demo.ok  ## Play in a browser, with no Discord account
	$(BIN)/rollcamera demo

run: .venv/run.ok  ## Connect to Discord
	$(BIN)/rollcamera run

test: .venv/dev.ok
	$(BIN)/pytest -q -n auto

lint: .venv/dev.ok
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.ok .venv/bench.ok
	$(BIN)/python -m benchmarks

pictures: .venv/dev.ok  ## Redraw the pictures in docs/
	$(BIN)/python -m scripts.pictures

lock: $(BIN)/uv  ## Pin today's versions of what pyproject.toml asks for
	$(BIN)/uv pip compile -q pyproject.toml --extra demo --group dev --group bench \
		--universal --python-version 3.11 --no-header --no-annotate -o constraints.txt

INSTALL_run := -e .
INSTALL_demo := -e '.[demo]'
INSTALL_dev := -e '.[demo]' --group dev
INSTALL_bench := --group bench

.venv/%.ok: pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install -q --python $(BIN)/python -c constraints.txt $(INSTALL_$*)
	touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q uv==0.14.0
