# The Python package. setup.py asks for python-library, so pip needs no other step.

PYTHON_PACKAGE = server/bindings/python
PYTHON_LIBRARY = liblightsout-python.so
WHEEL_PACKAGES = $(filter-out libmicrohttpd-dev,$(BUILD_PACKAGES)) python3-build \
	python3-setuptools python3-wheel

.PHONY: wheel python-library test-python bench-python

wheel: ## Build the Python package, build/lightsout-*.whl
	@$(NEED) $(WHEEL_PACKAGES)
	@rm -rf $(BUILD)/python $(BUILD)/lightsout-*.whl
	BUILD=$(BUILD) $(PYTHON) -m build --wheel --no-isolation --outdir $(BUILD)

python-library:
	@$(REMAKE) $(PIC) $(BUILD)/pic/$(PYTHON_LIBRARY)

$(BUILD)/$(PYTHON_LIBRARY): $(CALL_SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/embedded.o \
		$(BUILD)/obj/$(PYTHON_PACKAGE)/listener.o
	@echo "  LINK $@"
	@$(LINK) -shared -s -Wl,-Bsymbolic,-z,defs -o $@ $^ $(SERVER_LIBS)

test-python: ## Install the Python package from a clone of HEAD and from its URL, and test it
	@$(NEED) $(WHEEL_PACKAGES) $(HTTP_TEST_PACKAGES) git python3-numpy python3-pip python3-venv
	$(PYTHON) -B -m pytest -q tests/install/test_python.py

bench-python: wheel ## Only the Python package's figures
	@$(NEED) python3-numpy
	@$(PYTHON) -m zipfile --extract $(BUILD)/lightsout-*.whl $(BUILD)/python/unpacked
	PYTHONPATH=$(BUILD)/python/unpacked $(PYTHON) -B tests/bench/python_boards.py
