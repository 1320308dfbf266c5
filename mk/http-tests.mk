# Tests against the real executable. Every reply is checked against openapi.yaml.

HTTP_TEST_PACKAGES = $(BUILD_PACKAGES) python3-pytest python3-yaml python3-jsonschema curl jq

.PHONY: test-http

test-http: ## Test the running server (some tests only: ONLY=batch)
	@$(NEED) $(HTTP_TEST_PACKAGES)
	@$(REMAKE) all
	LIGHTSOUT_EXECUTABLE=$(BUILD)/lightsout $(PYTHON) -B -m pytest -q tests/http \
		$(if $(ONLY),-k '$(ONLY)')
