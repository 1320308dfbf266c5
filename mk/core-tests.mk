# Each tests/core/test_*.c is a cmocka program. The other files there are shared by all of them.

CORE_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/core/test_*.c))
CORE_TEST_SUPPORT = $(patsubst %.c,$(BUILD)/obj/%.o, \
	$(filter-out tests/core/test_%,$(wildcard tests/core/*.c)))
CMOCKA_LIBS ?= $(shell $(PKG_CONFIG) --libs cmocka)

.PHONY: test-core run-core-tests

test-core: ## Test the core under ASan and UBSan (one program: ONLY=ring)
	@$(NEED) $(BUILD_PACKAGES) libcmocka-dev
	@$(SANITIZED) --output-sync run-core-tests

run-core-tests: $(addsuffix .run,$(if $(ONLY),$(BUILD)/tests/core/test_$(ONLY),$(CORE_TESTS)))

$(BUILD)/tests/%.run: $(BUILD)/tests/%
	$(EMULATOR) $<

$(BUILD)/tests/core/test_%: $(BUILD)/obj/tests/core/test_%.o $(CORE_TEST_SUPPORT) $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(CMOCKA_LIBS)
