# What the tests in tests/http/test_ops_*.py need: a copy of the server whose allocations can be
# made to fail, openssl for the proxy's certificate, and GNU parallel.

WRAPPED = malloc calloc mmap pthread_create MHD_create_response_from_buffer MHD_add_response_header

.PHONY: prepare-service-tests

test-http: prepare-service-tests

prepare-service-tests:
	@$(NEED) $(BUILD_PACKAGES) openssl parallel
	@$(SANITIZED) $(BUILD)/asan/tests/http/faulty

$(BUILD)/tests/http/faulty: tests/http/faults.c $(BUILD)/obj/server/main.o $(SERVER_LIBRARY) \
		$(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(COMPILE) $(SERVER_FLAGS) $(LDFLAGS) $(WRAPPED:%=-Wl,--wrap=%) -o $@ $^ $(SERVER_LIBS)
