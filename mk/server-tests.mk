# The API without a socket: cmocka programs in tests/server/, and libFuzzer targets in tests/fuzz/.

SERVER_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/server/test_*.c))
SERVER_TEST_SUPPORT = $(BUILD)/obj/tests/server/client.o $(BUILD)/obj/tests/server/plain.o \
	$(BUILD)/obj/tests/server/pieces.o $(SERVER_LIBRARY) $(CORE_LIBRARY)
SERVER_TEST_LIBS = -Wl,--wrap=arena_alloc $(SERVER_LIBS)

FUZZERS ?= request text base64
FUZZ_SECONDS ?= 10
FUZZ_FLAGS = -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
CORPUS = $(BUILD)/fuzz/corpus

.PHONY: test-server run-server-tests fuzz

test-server: ## Test the API under ASan and UBSan, failing each allocation and poll in turn
	@$(NEED) $(BUILD_PACKAGES) libcmocka-dev
	@$(SANITIZED) --output-sync run-server-tests

run-server-tests: $(addsuffix .run,$(SERVER_TESTS))

fuzz: ## Run each fuzzer for FUZZ_SECONDS (some only: FUZZERS=text)
	@$(NEED) $(BUILD_PACKAGES) libcmocka-dev clang libclang-rt-14-dev
	@$(REMAKE) BUILD=$(BUILD)/fuzz ASSERTS= CC=clang CFLAGS='-O1 -g' EXTRA_FLAGS='$(FUZZ_FLAGS)' \
		$(FUZZERS:%=$(BUILD)/fuzz/tests/fuzz/fuzz_%)
	@mkdir -p $(FUZZERS:%=$(CORPUS)/%) $(CORPUS)/seeds
	@split -l 1 tests/server/requests.txt $(CORPUS)/seeds/
	@for name in $(FUZZERS); do \
		echo "Fuzzing $$name"; \
		$(BUILD)/fuzz/tests/fuzz/fuzz_$$name -max_total_time=$(FUZZ_SECONDS) -max_len=600 \
			-timeout=60 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
			-dict=tests/fuzz/words.dict -artifact_prefix=$(BUILD)/fuzz/ \
			$(CORPUS)/$$name $(CORPUS)/seeds \
			2>$(BUILD)/fuzz/$$name.log || { tail -n 60 $(BUILD)/fuzz/$$name.log; exit 1; }; \
		grep executed_units $(BUILD)/fuzz/$$name.log; \
	done

$(BUILD)/obj/tests/server/%.o: LOCAL_FLAGS = $(SERVER_FLAGS)
$(BUILD)/obj/tests/fuzz/%.o: LOCAL_FLAGS = $(SERVER_FLAGS)

$(BUILD)/tests/server/test_%: $(BUILD)/obj/tests/server/test_%.o \
		$(BUILD)/obj/tests/core/support.o $(SERVER_TEST_SUPPORT)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(SERVER_TEST_LIBS) $(CMOCKA_LIBS)

$(BUILD)/tests/fuzz/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(BUILD)/obj/tests/fuzz/referee.o \
		$(BUILD)/obj/tests/fuzz/rules.o $(BUILD)/obj/tests/core/puzzles.o $(SERVER_TEST_SUPPORT)
	@mkdir -p $(@D)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(SERVER_TEST_LIBS) $(CMOCKA_LIBS)
