# The API without a socket: cmocka programs in tests/server/, and libFuzzer targets in tests/fuzz/.

SERVER_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/server/test_*.c))
SERVER_TEST_SUPPORT = $(BUILD)/obj/tests/server/client.o $(BUILD)/obj/tests/server/plain.o \
	$(BUILD)/obj/tests/server/pieces.o $(SERVER_LIBRARY) $(CORE_LIBRARY)
SERVER_TEST_LIBS = -Wl,--wrap=arena_alloc $(SERVER_LIBS)

FUZZERS ?= request text base64
# About ten seconds each.
FUZZ_RUNS_request ?= 35000
FUZZ_RUNS_text ?= 6000
FUZZ_RUNS_base64 ?= 30000
FUZZ_FLAGS = -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_SEEDS = $(BUILD)/fuzz/seeds
CORPUS = $(BUILD)/fuzz/corpus

ifdef FUZZ_SECONDS
# Explores: a new seed each time (0), and a corpus that the next such run goes on from.
FUZZ_SEED ?= 0
FUZZ_PLAN = -max_total_time=$(FUZZ_SECONDS) $(CORPUS)/$*
else
# Repeats: no corpus is read or kept, and no input is made from compared values, which include
# addresses.
FUZZ_SEED ?= 1
FUZZ_PLAN = -runs=$(FUZZ_RUNS_$*) -use_cmp=0
endif

.PHONY: test-server run-server-tests fuzz

test-server: ## Test the API under ASan and UBSan, failing each allocation and poll in turn
	@$(NEED) $(BUILD_PACKAGES) libcmocka-dev locales
	@$(SANITIZED) --output-sync run-server-tests

run-server-tests: $(addsuffix .run,$(SERVER_TESTS))

# A locale with a decimal comma.
$(BUILD)/tests/server/test_call.run: export TEST_LOCALES = $(BUILD)/locales
$(BUILD)/tests/server/test_call.run: $(BUILD)/locales/de_DE
$(BUILD)/locales/de_DE:
	@mkdir -p $(@D)
	@localedef -i de_DE -f ISO-8859-1 $@

fuzz: ## Fuzz the same inputs each time (new ones: FUZZ_SEED=2, or FUZZ_SECONDS=600; some only: FUZZERS=text)
	@$(NEED) $(BUILD_PACKAGES) libcmocka-dev clang libclang-rt-14-dev
	@$(REMAKE) BUILD=$(BUILD)/fuzz ASSERTS= CC=clang CFLAGS='-O1 -g' EXTRA_FLAGS='$(FUZZ_FLAGS)' \
		$(FUZZERS:%=$(BUILD)/fuzz/tests/fuzz/fuzz_%)
	@rm -rf $(FUZZ_SEEDS) && mkdir -p $(FUZZ_SEEDS) $(FUZZERS:%=$(CORPUS)/%)
	@split -l 1 tests/server/requests.txt $(FUZZ_SEEDS)/
	@$(REMAKE) --output-sync $(FUZZERS:%=run-fuzzer-%)

# The seeds are listed by name, since the order of a folder depends on its file system.
run-fuzzer-%:
	@echo "Fuzzing $*"
	@$(BUILD)/fuzz/tests/fuzz/fuzz_$* -seed=$(FUZZ_SEED) -max_len=600 -timeout=60 -print_funcs=0 \
		-dict=tests/fuzz/words.dict -artifact_prefix=$(BUILD)/fuzz/ \
		-seed_inputs=$$(LC_ALL=C ls $(FUZZ_SEEDS)/* | paste -sd,) $(FUZZ_PLAN) \
		2>$(BUILD)/fuzz/$*.log || { tail -n 60 $(BUILD)/fuzz/$*.log; exit 1; }
	@grep -e Seed: -e DONE $(BUILD)/fuzz/$*.log

$(BUILD)/obj/tests/server/%.o: LOCAL_FLAGS = $(SERVER_FLAGS)
$(BUILD)/obj/tests/fuzz/%.o: LOCAL_FLAGS = $(SERVER_FLAGS)

$(BUILD)/tests/server/test_%: $(BUILD)/obj/tests/server/test_%.o \
		$(BUILD)/obj/tests/core/support.o $(SERVER_TEST_SUPPORT)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(SERVER_TEST_LIBS) $(CMOCKA_LIBS)

$(BUILD)/tests/fuzz/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(BUILD)/obj/tests/fuzz/referee.o \
		$(BUILD)/obj/tests/fuzz/rules.o $(BUILD)/obj/tests/fuzz/entropy.o \
		$(BUILD)/obj/tests/core/puzzles.o $(SERVER_TEST_SUPPORT)
	@mkdir -p $(@D)
	@$(LINK) -fsanitize=fuzzer -Wl,--wrap=getentropy -o $@ $^ $(SERVER_TEST_LIBS) $(CMOCKA_LIBS)
