PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
RULES := tests/games tests/campaign tests/cli/test_cases.py tests/dice tests/probability
BENCHMARKS := long_campaign notation notation_costs evening real_evenings direct_sql startup \
  refusals updates story imports neighbours roll_cost load

.PHONY: run play test test-rules test-browsers lint bench soak messages pins

run: .venv/.run
	@$(BIN)/allsixes serve --browser $(ARGS)

play: .venv/.run
	@$(BIN)/allsixes play $(ARGS)

test: .venv/.dev
	@$(BIN)/python -m tests.browser.finding
	$(BIN)/pytest -n auto $(ARGS)

test-rules: .venv/.dev
	$(BIN)/pytest -n auto $(RULES) $(ARGS)

# Firefox, WebKit and a second network. Each test says how to install what it lacks.
test-browsers: .venv/.dev
	$(BIN)/pytest -n0 tests/other_browsers $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One miss doesn't hide the figures that come after it.
bench: .venv/.dev
	@status=0; for name in $(BENCHMARKS); do \
	  $(BIN)/python -m benchmarks.$$name || status=1; \
	done; exit $$status

# Kills a server 2,000 times on each database.
soak: .venv/.dev
	$(BIN)/python -m benchmarks.soak $(ARGS)

# Brings the translations' files up to date with the source.
messages: .venv/.dev
	$(BIN)/python -m tests.catalogs

# Rewrites constraints.txt from what is installed in .venv.
pins:
	{ echo "# The versions that development and CI use. Rewrite with: make pins"; \
	  $(BIN)/python -m pip freeze --exclude-editable; } > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("All Sixes needs Python 3.11 or newer. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Setting up. This takes a minute, once."
	@$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/.run
