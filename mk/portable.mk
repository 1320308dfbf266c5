# The sources against musl's headers, with the warnings that GCC 14 treats as errors. The system's
# own headers come last, for the server's libraries.

GCC_14_ERRORS = implicit-function-declaration implicit-int int-conversion \
	incompatible-pointer-types return-type
MUSL_CHECK = musl-gcc $(PROJECT_FLAGS) $(GCC_14_ERRORS:%=-Werror=%) -fsyntax-only

.PHONY: test-musl run-musl-check

test-musl: ## Check that every source file compiles with musl
	@$(NEED) $(BUILD_PACKAGES) musl-tools
	@$(REMAKE) run-musl-check

run-musl-check:
	@$(MUSL_CHECK) $(CORE_SOURCES)
	@$(MUSL_CHECK) $(SERVER_FLAGS) -idirafter /usr/include $(SERVER_SOURCES)
