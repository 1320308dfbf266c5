# The sweep of classic boards behind the tables in docs/search.md.

.PHONY: bench-proofs

bench-proofs: ## Time the proofs of fewest presses (ARGS='squares large', or ARGS='79 79 all-on 30000')
	@$(NEED) $(BUILD_PACKAGES)
	@$(REMAKE) $(BUILD)/tests/bench/proofs
	$(BUILD)/tests/bench/proofs $(ARGS)

$(BUILD)/tests/bench/proofs: $(BUILD)/obj/tests/bench/proofs.o $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^
