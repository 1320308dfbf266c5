# Benchmarks of the core. Each program is one file in tests/bench/.

CORE_BENCHMARKS = $(BUILD)/tests/bench/classic $(BUILD)/tests/bench/sparse
LOCKS = $(BUILD)/tests/bench/locks
PROOF_SWEEP = $(BUILD)/tests/bench/proofs
CENSUS = $(BUILD)/tests/bench/census

# One that has the package ortools, if any has.
CP_SAT_PYTHON ?= $(PYTHON)

.PHONY: bench bench-core bench-proofs bench-long

bench: ## Print every figure beside its baseline; takes a few minutes
	@$(MAKE) --no-print-directory -j1 bench-core bench-http bench-python bench-npm

bench-core: ## Only the core's figures
	@$(NEED) $(BUILD_PACKAGES) libm4ri-dev
	@$(REMAKE) $(CORE_BENCHMARKS) $(LOCKS)
	@for program in $(CORE_BENCHMARKS) $(LOCKS); do $$program || exit; done

bench-proofs: ## Time proofs, take the censuses, and switch each method off (one board: ARGS='79 79 all-on 30000')
	@$(NEED) $(BUILD_PACKAGES)
	@$(REMAKE) $(PROOF_SWEEP) $(CENSUS)
	$(PROOF_SWEEP) $(ARGS)
ifndef ARGS
	$(CENSUS) textbook
	$(CENSUS) reversible
	$(CENSUS) irregular
	$(CENSUS) equations | $(CP_SAT_PYTHON) tests/bench/cp_sat.py
	$(CENSUS) methods
endif

bench-long: ## Time long proofs beside release 1.1.0, and in parts; takes a few minutes
	@$(NEED) $(HTTP_TEST_PACKAGES) git
	@$(REMAKE) all
	PYTHONPATH=tests/http:tests/frozen $(PYTHON) -B tests/bench/long_proofs.py $(BUILD)/lightsout

$(CORE_BENCHMARKS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/obj/tests/bench/measure.o \
		$(BUILD)/obj/tests/bench/baselines.o $(BUILD)/obj/tests/bench/dense_trits.o $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ -lm4ri -lm

$(CENSUS): $(BUILD)/obj/tests/bench/specimens.o
$(LOCKS): $(BUILD)/obj/tests/bench/breadth_first.o $(BUILD)/obj/tests/bench/measure.o
$(PROOF_SWEEP) $(CENSUS) $(LOCKS): $(BUILD)/%: $(BUILD)/obj/%.o $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $(filter %.o,$^) $(CORE_LIBRARY)
