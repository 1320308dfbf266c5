# Linters on everything, and the compiler as a type checker on the source.

find_files = $(sort $(shell find $(1) -name node_modules -prune -o -type f \( $(2) \) -print))
C_FILES = $(call find_files,core server tests docs,-name '*.[ch]')
SHELL_FILES = $(shell grep -lE '^.!/.*\b(ba)?sh$$' $(call find_files,.ci mk tests docs,-perm -u+x))
PYTHON_FILES = tests setup.py $(PYTHON_PACKAGE)
TIDY_FLAGS = $(PROJECT_FLAGS) $(SERVER_FLAGS) -Itests

.PHONY: lint lint-includes lint-32-bit format

lint: lint-includes lint-32-bit ## Run the linters for C, Python and shell (some C files only: C_FILES=...)
	@$(NEED) $(BUILD_PACKAGES) libcmocka-dev libm4ri-dev clang-format clang-tidy black flake8 \
		shellcheck mypy python3-numpy
	clang-format --dry-run --Werror $(C_FILES)
	@$(REMAKE) BUILD=$(BUILD)/strict EXTRA_FLAGS='-Wconversion -Wshadow -Werror' all
	echo $(filter %.c,$(C_FILES)) | xargs -P $(JOBS) -n 1 sh -c \
		'clang-tidy --quiet "$$@" -- $(TIDY_FLAGS)' clang-tidy
	$(PYTHON) -m black --check --quiet $(PYTHON_FILES)
	$(PYTHON) -m flake8 $(PYTHON_FILES)
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_PACKAGE)/lightsout
	shellcheck $(SHELL_FILES)

lint-includes: ## Check the layering of core/ and server/
	@$(NEED) python3-pytest
	$(PYTHON) -B -m pytest -q tests/lint
	$(PYTHON) tests/lint/layers.py

# The headers of cJSON and libunistring are the same for every machine, so the installed ones serve.
lint-32-bit: ## Check that no size is cut short in WebAssembly, whose size_t has 32 bits
	@$(NEED) $(BUILD_PACKAGES) clang wasi-libc
	@$(WASM_CC) -fsyntax-only -std=c11 -Wall -Wextra -Wconversion -Wshadow -Werror -Icore \
		$(SERVER_FLAGS) -I$(JS)/wasm/include -idirafter /usr/include $(WASM_SOURCES)

format: ## Format the C and Python files
	clang-format -i $(C_FILES)
	$(PYTHON) -m black --quiet $(PYTHON_FILES)
