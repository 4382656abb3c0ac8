PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: setup demo lab test test-installs lint bench

setup: .venv/.installed

# uv installs several times faster than pip. Compiled bytecode cuts every import to a third.
.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "boostlab needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint constraints.txt uv
	.venv/bin/uv pip install --quiet --python .venv --compile-bytecode --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: setup
	.venv/bin/boostlab demo

# The masters import their self-checks, which a build puts beside them.
lab: setup
	@test -d handouts || .venv/bin/boostlab build
	.venv/bin/jupyter lab

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check src tests checks benchmarks
	.venv/bin/mypy

test: lint
	.venv/bin/pytest --numprocesses auto --dist loadgroup

test-installs: setup
	.venv/bin/pytest --numprocesses auto --dist loadgroup -m installs

bench: setup
	.venv/bin/python benchmarks/bench.py
