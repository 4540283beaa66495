PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile
# For `make bench`: quick or paper.
SIZE ?= quick
export PATH := $(CURDIR)/.tools/bin:$(PATH)

.PHONY: install demo test test-all soak bench lint format constraints

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt .python-version
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet uv
	$(BIN)/python scripts/build-gensim wheels
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --find-links wheels \
		--constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q shared services
	touch $@

demo: $(INSTALLED)
	$(BIN)/smartcrowd demo

test: $(INSTALLED)
	scripts/install-tools redis
	$(PYTEST) -m 'not full'

# The tests that `make test` leaves out. Each starts and stops its own servers.
test-all: $(INSTALLED)
	scripts/install-tools redis postgresql chromium compose
	$(PYTEST) -m full --maxfail 3

soak: $(INSTALLED)
	scripts/install-tools redis
	$(BIN)/python -m benchmarks.soak

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.pipeline $(SIZE)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

constraints:
	$(BIN)/uv pip compile --quiet --universal --python-version 3.14 --all-extras --upgrade \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml
