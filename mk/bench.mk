# Benchmarks of the core. Each program is one file in tests/bench/, with the harness and baselines.

CORE_BENCHMARKS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/classic.c tests/bench/sparse.c))
BENCH_SUPPORT = $(BUILD)/obj/tests/bench/measure.o $(BUILD)/obj/tests/bench/baselines.o

.PHONY: bench bench-core

bench: ## Print every figure beside its baseline; takes a few minutes
	@$(MAKE) --no-print-directory -j1 bench-core bench-http

bench-core: ## Only the core's figures
	@$(NEED) $(BUILD_PACKAGES) libm4ri-dev
	@$(REMAKE) $(CORE_BENCHMARKS)
	@for program in $(CORE_BENCHMARKS); do $$program || exit; done

$(CORE_BENCHMARKS): $(BUILD)/%: $(BUILD)/obj/%.o $(BENCH_SUPPORT) $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lm4ri -lm
