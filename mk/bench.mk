# Benchmarks of the core. Each program is one file in tests/bench/.

CORE_BENCHMARKS = $(BUILD)/tests/bench/classic $(BUILD)/tests/bench/sparse
PROOF_SWEEP = $(BUILD)/tests/bench/proofs
CENSUS = $(BUILD)/tests/bench/census

.PHONY: bench bench-core bench-proofs

bench: ## Print every figure beside its baseline; takes a few minutes
	@$(MAKE) --no-print-directory -j1 bench-core bench-http

bench-core: ## Only the core's figures
	@$(NEED) $(BUILD_PACKAGES) libm4ri-dev
	@$(REMAKE) $(CORE_BENCHMARKS)
	@for program in $(CORE_BENCHMARKS); do $$program || exit; done

bench-proofs: ## Time the proofs of fewest presses (one board: ARGS='79 79 all-on 30000')
	@$(NEED) $(BUILD_PACKAGES)
	@$(REMAKE) $(PROOF_SWEEP) $(CENSUS)
	$(if $(ARGS),,$(CENSUS))
	$(PROOF_SWEEP) $(ARGS)

$(CORE_BENCHMARKS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/obj/tests/bench/measure.o \
		$(BUILD)/obj/tests/bench/baselines.o $(BUILD)/obj/tests/bench/dense_trits.o $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lm4ri -lm

$(PROOF_SWEEP) $(CENSUS): $(BUILD)/%: $(BUILD)/obj/%.o $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^
