# Checks of the playground and of a typed client. Their npm tools are pinned in tests/package.json.

NPM_BIN = tests/node_modules/.bin
NPM_INSTALLED = tests/node_modules/.package-lock.json
WEB_SCRIPTS = $(call find_files,server/web server/site $(JS) tests,-name '*.js' -o -name '*.ts')
WEB_FILES = $(WEB_SCRIPTS) $(call find_files,server/web tests/browser docs,-name '*.css' -o -name '*.html')
ESLINT = $(NPM_BIN)/eslint --config tests/eslint.config.js --max-warnings 0
PRETTIER = $(NPM_BIN)/prettier --print-width 100 --log-level warn
RUN_WEB_TESTS = LIGHTSOUT_EXECUTABLE=$(BUILD)/lightsout PYTHONPATH=tests/http $(PYTHON) -B -m pytest -q

# Debian has no geckodriver.
GECKO = $(abspath $(BUILD)/gecko)
WITH_GECKO = PATH="$$PATH:$(GECKO)/bin";
INSTALL_GECKO = micromamba create -q -y -p $(GECKO) -c conda-forge geckodriver || \
	{ echo "Put geckodriver on PATH, or micromamba to install it." >&2; exit 1; }

.PHONY: test-browser test-client lint-web format-web openapi-json

test-browser: $(NPM_INSTALLED) site ## Test the playground and the site in Chromium and Firefox (some tests only: ONLY=ring)
	@$(NEED) $(HTTP_TEST_PACKAGES) python3-selenium python3-pil chromium chromium-driver firefox-esr
	@$(WITH_GECKO) command -v geckodriver >/dev/null || $(INSTALL_GECKO)
	@$(REMAKE) all
	$(WITH_GECKO) LIGHTSOUT_SITE=$(BUILD)/site \
		$(RUN_WEB_TESTS) tests/browser $(if $(ONLY),-k '$(ONLY)')

test-client: $(NPM_INSTALLED) ## Generate TypeScript clients from openapi.yaml, and run them
	@$(NEED) $(HTTP_TEST_PACKAGES)
	@$(REMAKE) all
	$(RUN_WEB_TESTS) tests/client

lint-web: $(NPM_INSTALLED) lint-npm ## Run the type checker and linters on the playground and openapi.yaml
	$(NPM_BIN)/tsc -p tests
	$(NPM_BIN)/tsc -p tests/tsconfig.service-worker.json
	$(ESLINT) $(WEB_SCRIPTS)
	sed '1,/<script/d; /<\/script>/,$$d' docs/game.html | $(ESLINT) --stdin --stdin-filename game.js
	$(PRETTIER) --check $(WEB_FILES)
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true \
		$(NPM_BIN)/redocly lint --config tests/redocly.yaml openapi.yaml

format-web: $(NPM_INSTALLED) ## Format the playground's files
	$(PRETTIER) --write $(WEB_FILES)

# The result is checked in, so that building needs no Python. A test compares it with the YAML.
openapi-json: ## Remake server/web/openapi.json after a change to openapi.yaml
	@$(NEED) python3-yaml
	$(PYTHON) -c 'import json, sys, yaml; print(json.dumps(yaml.safe_load(sys.stdin.buffer)))' \
		<openapi.yaml >server/web/openapi.json

$(NPM_INSTALLED): tests/package-lock.json
	@command -v node >/dev/null && command -v npm >/dev/null || $(NEED) nodejs npm
	cd tests && npm ci --ignore-scripts --no-audit --no-fund
