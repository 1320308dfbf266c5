# The API as one function, in a shared library whose name and interface never change.

CALL_NAME = liblightsout-call.so.1
CALL_SOURCES = $(CORE_SOURCES) $(filter server/api/%,$(SERVER_SOURCES)) server/os/machine.c \
	server/bindings/lightsout_call.c
CALL_LIBRARY = $(BUILD)/pic/$(CALL_NAME)
PIC = BUILD=$(BUILD)/pic HTTP_LIBRARY= EXTRA_FLAGS='-fPIC -fvisibility=hidden'

.PHONY: call-library

call-library: ## Build the API as one function, build/pic/liblightsout-call.so.1
	@$(REMAKE) $(PIC) $(CALL_LIBRARY)

$(BUILD)/$(CALL_NAME): $(CALL_SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/embedded.o \
		server/bindings/exports.map
	@echo "  LINK $@"
	@$(LINK) -shared -Wl,-soname,$(CALL_NAME),-z,defs,--version-script=server/bindings/exports.map \
		-o $@ $(filter %.o,$^) $(SERVER_LIBS)
