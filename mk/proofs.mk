# The claim that every classic board up to 78×78 is proved. It is built as a release is, since
# sanitizers would make it many times slower.

CLASSIC_PROOFS = $(BUILD)/tests/proofs/test_classic

.PHONY: test-proofs

test-proofs: ## Prove the fewest presses on every classic shape up to 78×78
	@$(NEED) $(BUILD_PACKAGES) libcmocka-dev
	@$(REMAKE) $(CLASSIC_PROOFS).run

$(CLASSIC_PROOFS): $(BUILD)/obj/tests/proofs/test_classic.o $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(CMOCKA_LIBS)
