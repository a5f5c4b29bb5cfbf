PYTHON ?= python3
CLAUDE_CODE = 2.1.358
codex = @openai/codex@0.177.3
opencode = opencode-ai@1.19.5
gemini = @google/gemini-cli@0.72.0
pi = @mariozechner/pi-coding-agent@0.73.1
copilot = @github/copilot@1.0.102
husky = husky@9.1.7
# The seeds tracker and the Sapling agent, with the runtime that they need.
bun-tools = bun@1.5.0 @os-eco/seeds-cli@0.5.13 @os-eco/sapling-cli@0.3.2
FORGE_CLIS = gh=2.102.0 glab=1.91.0
BIN = .venv/bin
SUDO = $(shell [ "$$(id -u)" = 0 ] || echo sudo)

.PHONY: quick test test-slow test-tools faults lint demo bench snapshots screenshots tmux shells jj forges browser sandbox

# About a minute of tests that need only git and tmux. pyproject.toml describes the markers.
quick: .venv/dev tmux
	$(BIN)/pytest -q -n 2 -m 'not (team or tools or slow)'

# The quick tests, and one end-to-end pass along each main path. tests/conftest.py lists those.
test: .venv/dev test-tools
	$(BIN)/pytest -q -n 3 -m 'not slow'

# All other end-to-end tests, the other vendors' agents, and the long trials.
test-slow: .venv/dev test-tools npm-codex npm-opencode npm-gemini npm-pi npm-copilot
	$(BIN)/pytest -q -n 3 -m slow

test-tools: .tools/claude-$(CLAUDE_CODE) tmux sandbox shells jj forges browser npm-husky npm-bun-tools

# The long fault trial. `SEED=2 STRATEGY=squash make faults` draws other faults, and lands work another way.
faults: .venv/dev tmux
	$(BIN)/python -m tests.faults $(or $(SEED),1) 50 250 $(STRATEGY)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

demo: .venv/base tmux
	$(BIN)/supervisor demo

bench: .venv/dev .tools/claude-$(CLAUDE_CODE) tmux sandbox browser
	$(BIN)/python -m benchmarks

# Run this after a change to the commands, keys, states, events, JSON, routes, API or the store's format.
snapshots: .venv/dev .tools/claude-$(CLAUDE_CODE) tmux forges
	RECORD=1 $(BIN)/pytest -q tests/compatibility/record.py tests/compatibility/test_promises.py
	$(BIN)/python -m docs.generate

screenshots: .venv/dev tmux browser
	$(BIN)/python -m docs.screenshots

.venv/base: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/dev: .venv/base
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	touch $@

.tools/claude-$(CLAUDE_CODE):
	@$(call need,npm,npm,node)
	npm install --silent --prefix .tools --no-save --no-package-lock @anthropic-ai/claude-code@$(CLAUDE_CODE)
	touch $@

# Installs husky, seeds or another vendor's agent, at the version named above.
npm-%: .tools/claude-$(CLAUDE_CODE)
	@[ "$$(cat .tools/$*/installed 2>/dev/null)" = "$($*)" ] || { mkdir -p .tools/$* && \
	npm install --silent --prefix .tools/$* --no-save --no-package-lock $($*) && echo "$($*)" > .tools/$*/installed; }

tmux:
	@$(call need,tmux,tmux,tmux)

# On macOS the sandbox is part of the system.
sandbox:
	@[ "$$(uname)" = Darwin ] || { $(call need,bwrap,bubblewrap,bubblewrap); }
	@[ "$$(uname)" = Darwin ] || { $(call need,socat,socat,socat); }
	@$(call need,curl,curl,curl)

browser:
	@$(call need,chromium,chromium,chromium)

# Completion is tested in the real shells.
shells:
	@$(call need,zsh,zsh,zsh)
	@$(call need,fish,fish,fish)

jj:
	@command -v jj >/dev/null || test -x .tools/jj/bin/jj || \
	if command -v brew >/dev/null; then brew install jj; \
	elif conda=$$(command -v micromamba || command -v conda); then \
		$$conda create -q -y -p "$(CURDIR)/.tools/jj" -c conda-forge jujutsu=0.40.0; \
	else echo "Install jj (Jujutsu) or micromamba, then run this again." >&2; exit 1; fi

# The command lines of GitHub and GitLab, at the versions named above.
forges:
	@if $(foreach cli,$(FORGE_CLIS),ls .tools/forges/conda-meta/$(subst =,-,$(cli))-*.json >/dev/null 2>&1 &&) true; then :; \
	elif conda=$$(command -v micromamba || command -v conda); then \
		$$conda create -q -y -p "$(CURDIR)/.tools/forges" -c conda-forge $(FORGE_CLIS); \
	else echo "Install micromamba, then run this again." >&2; exit 1; fi

# $(call need,PROGRAM,LINUX PACKAGE,HOMEBREW FORMULA) installs a program that is missing.
need = command -v $(1) >/dev/null || \
	if command -v brew >/dev/null; then brew install $(3); \
	elif command -v apt-get >/dev/null; then $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y $(2); \
	elif command -v dnf >/dev/null; then $(SUDO) dnf install -y $(2); \
	else echo "Install $(1), then run this again." >&2; exit 1; fi
