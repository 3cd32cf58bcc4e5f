PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
PIPELINES ?= en_core_web_sm el_core_news_md

.PHONY: install run test test-services servers check browser apertium pipelines

install: .venv/installed static/bundle/editor.js

run: install
	@exec $(BIN)/emendo start $(if $(PORT),--port $(PORT))

test: install .venv/dev-installed browser apertium pipelines
	$(BIN)/pytest

test-services: install servers
	$(BIN)/python -m tests.services $(TESTS)

check: install .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent check

.venv/installed: pyproject.toml constraints.txt package-lock.json
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Emendo needs Python 3.11+.")'
	@command -v npm >/dev/null || { echo "Emendo needs Node.js 20+, with npm." >&2; exit 1; }
	@echo "Installing Emendo. The first time takes a few minutes."
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	@touch $@

.venv/dev-installed: .venv/installed
	$(PIP) --editable '.[dev,postgres,redis,s3]'
	@touch $@

servers: .venv/dev-installed
	@{ command -v redis-server && command -v pgrep && { command -v initdb || ls /usr/lib/postgresql/*/bin/initdb; }; } >/dev/null 2>&1 \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq postgresql redis-server procps; } \
		|| { echo "Install postgresql, redis-server and procps first." >&2; exit 1; }

static/bundle/editor.js: $(shell find static/src static/styles -type f) | .venv/installed
	npm run --silent build

# The machine's own Chromium if it has one or Debian can supply it, and Playwright's otherwise.
browser: .venv/dev-installed
	@[ -n "$$EMENDO_CHROMIUM" ] || command -v chromium >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium

# Where Debian cannot supply it, the tests that need it are skipped.
apertium:
	@apertium -l 2>/dev/null | grep -q eng-spa \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq apertium apertium-eng-spa; } \
		|| echo "Install apertium and apertium-eng-spa to run their tests too." >&2

# spaCy's trained pipelines: conda-forge's builds if micromamba is there, and spaCy's own otherwise.
pipelines: $(PIPELINES:%=.venv/pipelines/%.installed)

.venv/pipelines/%.installed: | .venv/installed
	@mkdir -p $(@D)
	if command -v micromamba >/dev/null; then \
		micromamba create --yes --quiet --no-deps --prefix $(@D)/$* --channel conda-forge spacy-model-$* \
		&& echo $(abspath $(@D)/$*) > "$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])')/$*.pth"; \
	else $(BIN)/python -m spacy download $*; fi
	@touch $@
