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
# Installs the named programs if they are missing, and says so first.
INSTALL = PYTHON="$(PYTHON)" .ci/install
SANDBOX = bwrap socat curl

.PHONY: quick test test-slow test-tools slow-tools faults lint demo bench snapshots screenshots jj forges

# About a minute of tests that need only git and tmux. pyproject.toml describes the markers.
quick: .venv/dev
	@$(INSTALL) git tmux
	$(BIN)/pytest -q -n 2 -m 'not (team or tools or slow)'

# The quick tests, and one end-to-end pass along each main path. tests/conftest.py lists those.
test: test-tools
	$(BIN)/pytest -q -n 3 -m 'not slow'

# All other end-to-end tests, the other vendors' agents, and the long trials.
test-slow: slow-tools
	$(BIN)/pytest -q -n 3 -m slow

# What `make test` needs. All of it must come from apt or Homebrew, pip and npm.
test-tools: .venv/dev
	@$(INSTALL) git tmux npm chromium
	@$(MAKE) -s .tools/claude-$(CLAUDE_CODE)

# What `make test-slow` needs besides. jj, gh and glab come from conda-forge.
slow-tools: test-tools jj forges npm-husky npm-bun-tools npm-codex npm-opencode npm-gemini npm-pi npm-copilot
	@$(INSTALL) $(SANDBOX) ssh zsh fish

# The long fault trial. `SEED=2 STRATEGY=squash make faults` draws other faults, and lands work another way.
faults: .venv/dev
	@$(INSTALL) git tmux
	$(BIN)/python -m tests.faults $(or $(SEED),1) 50 250 $(STRATEGY)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

demo: .venv/base
	@$(INSTALL) git tmux
	$(BIN)/supervisor demo

bench: test-tools
	@$(INSTALL) $(SANDBOX)
	$(BIN)/python -m benchmarks

# Run this after a change to the commands, keys, states, events, JSON, routes, API or the store's format.
snapshots: .venv/dev .tools/claude-$(CLAUDE_CODE) forges
	@$(INSTALL) git tmux
	$(BIN)/pytest -q tests/compatibility/record.py
	$(BIN)/python -m docs.generate

screenshots: .venv/dev
	@$(INSTALL) git tmux chromium
	$(BIN)/python -m docs.screenshots

.venv/base: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	{ echo "Python 3.11 or newer is needed. Name one, as in: make test PYTHON=python3.13" >&2; exit 1; }
	@$(INSTALL) venv
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e .
	touch $@

.venv/dev: .venv/base
	$(BIN)/pip install -q -c constraints.txt -e '.[dev]'
	touch $@

.tools/claude-$(CLAUDE_CODE):
	@$(INSTALL) npm
	@echo "Installing Claude Code $(CLAUDE_CODE) in .tools"
	npm install --loglevel=error --no-fund --no-audit --prefix .tools --no-save --no-package-lock @anthropic-ai/claude-code@$(CLAUDE_CODE)
	touch $@

# Installs husky, seeds or another vendor's agent, at the version named above.
npm-%: .tools/claude-$(CLAUDE_CODE)
	@[ "$$(cat .tools/$*/installed 2>/dev/null)" = "$($*)" ] || { mkdir -p .tools/$* && \
	npm install --loglevel=error --no-fund --no-audit --prefix .tools/$* --no-save --no-package-lock $($*) && echo "$($*)" > .tools/$*/installed; }

jj:
	@command -v jj >/dev/null || test -x .tools/jj/bin/jj || $(call from-conda-forge,jj,jujutsu=0.40.0)

# The command lines of GitHub and GitLab, at the versions named above.
forges:
	@ls $(foreach cli,$(FORGE_CLIS),.tools/forges/conda-meta/$(subst =,-,$(cli))-*.json) >/dev/null 2>&1 || \
	$(call from-conda-forge,forges,$(FORGE_CLIS))

# $(call from-conda-forge,FOLDER,PACKAGES) installs packages in a folder of .tools.
from-conda-forge = if conda=$$(command -v micromamba || command -v conda); then \
		echo "Installing $(2) in .tools/$(1)"; \
		"$$conda" create -q -y -p "$(CURDIR)/.tools/$(1)" --override-channels -c conda-forge $(2); \
	else echo "Install micromamba, which is needed to get $(2), then run this again." >&2; exit 1; fi
