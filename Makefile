# The daily jobs. Each one sets up .venv and builds in release mode first, if it needs to.

PYTHON ?= python3
BENCH ?= counters game solver connect_four simulation players gomoku learning batch_search harness classes programs web
# One more than the cores, since browser tests spend much of their time waiting.
WORKERS ?= $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)

export VIRTUAL_ENV := $(CURDIR)/.venv
export PYO3_PYTHON := $(VIRTUAL_ENV)/bin/python
# Tests and benchmarks start Python hundreds of times, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
SOURCES := Cargo.toml Cargo.lock pyproject.toml $(shell find src -type f)

# Linking with Zig against an old C library makes a wheel that old systems can install.
PORTABLE := $(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux2014)

.PHONY: run quick test test-rust test-python lint format bench notebook dist clean

run: .venv/.built
	@$(BIN)/noughts play $(ARGS)

quick:
	@$(MAKE) --no-print-directory test-python ARGS='-m "not slow and not browser" $(ARGS)'

# The Rust tests run while Python's are set up. An empty MAKEFLAGS keeps cargo off make's two jobs.
test:
	@$(MAKE) --no-print-directory --jobs=2 test-rust test-python

test-rust:
	MAKEFLAGS= cargo test --locked --quiet

test-python: .venv/.built
	@$(MAKE) --no-print-directory --silent .venv/.with-test
	$(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal $(ARGS)

lint: .venv/.built .venv/.with-lint
	cargo fmt --check
	cargo clippy --locked --quiet --all-targets -- -D warnings
	cargo clippy --locked --quiet --all-targets --features python -- -D warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest noughts._core

format: .venv/.with-lint
	cargo fmt
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

bench: .venv/.built .venv/.with-bench
	@for name in $(BENCH); do $(BIN)/python benches/$$name.py || exit 1; done

notebook: .venv/.built .venv/.with-lessons
	$(BIN)/noughts lessons notebooks --answers
	PATH="$(VIRTUAL_ENV)/bin:$$PATH" jupyter lab notebooks $(ARGS)

# The wheel is built from the sdist, which proves that the sdist is whole.
dist: .venv/.with-dist
	rm -rf dist
	PATH="$(VIRTUAL_ENV)/bin:$$PATH" maturin build --release --sdist --out dist $(PORTABLE)

clean:
	rm -rf .venv target dist python/noughts/_core.*.so

.venv/.ready:
	$(PYTHON) -m venv .venv
	$(PIP) --upgrade 'pip>=25.1' 'maturin>=1.16,<2'
	@touch $@

.venv/.built: .venv/.ready $(SOURCES)
	MAKEFLAGS= $(BIN)/maturin develop --release --quiet
	@touch $@

# Installs one dependency group of pyproject.toml.
.venv/.with-%: .venv/.ready pyproject.toml
	$(PIP) --group $*
	@touch $@
