# `make help` lists the targets. Each file in mk/ adds those of one topic.

BUILD ?= build
CFLAGS ?= -O3 -g
# Invariants are asserted in test builds only: a release never aborts.
ASSERTS = -DNDEBUG
PKG_CONFIG ?= pkg-config
# Debian's Python packages belong to this interpreter, which may not be the first on PATH.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
VERSION := $(shell sed -n 's/.*define LO_VERSION "\(.*\)"/\1/p' core/lightsout.h)

# Every kind of build uses the rules below, in a folder of its own and with its own EXTRA_FLAGS.
PROJECT_FLAGS = -std=c11 -D_POSIX_C_SOURCE=200809L -pthread -Wall -Wextra -Icore
# Empty in builds that serve no HTTP.
HTTP_LIBRARY = libmicrohttpd
SERVER_FLAGS = -D_GNU_SOURCE -Iserver $(shell $(PKG_CONFIG) --cflags $(HTTP_LIBRARY) libcjson)
SERVER_LIBS = $(shell $(PKG_CONFIG) --libs $(HTTP_LIBRARY) libcjson) -lunistring
COMPILE = $(CC) $(PROJECT_FLAGS) $(ASSERTS) $(CPPFLAGS) $(CFLAGS) $(EXTRA_FLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(EXTRA_FLAGS) $(LDFLAGS)

# Set-up comes first and the build second, in a new make, which then sees the new packages.
NEED = mk/need-packages
REMAKE = $(MAKE) --no-print-directory -j$(JOBS)
SANITIZED = $(REMAKE) BUILD=$(BUILD)/asan ASSERTS= CFLAGS='-O2 -g' \
	EXTRA_FLAGS='-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer'
BUILD_PACKAGES = gcc libc6-dev pkg-config libmicrohttpd-dev libcjson-dev libunistring-dev

CORE_SOURCES := $(sort $(shell find core -name '*.c'))
SERVER_SOURCES := $(sort $(shell find server -name '*.c' -not -path '*/wasm/*'))
EMBEDDED := openapi.yaml $(sort $(wildcard server/web/*.html server/web/*.css server/web/*.js \
	server/web/*.svg server/web/*.json))
CORE_LIBRARY = $(BUILD)/liblightsout.a
SERVER_OBJECTS = $(SERVER_SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/embedded.o
# The server without its main, for programs that call the router directly.
SERVER_LIBRARY = $(BUILD)/libserver.a

.PHONY: all run test clean help
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/lightsout ## Build build/lightsout; installs nothing

run: ## Install missing packages, build, and serve on port 8080 (ARGS='--port 9000')
	@$(NEED) $(BUILD_PACKAGES)
	@$(REMAKE) all
	$(BUILD)/lightsout $(ARGS)

test: ## Install missing packages, then test the core, the API and the running server
	@$(MAKE) --no-print-directory -j1 test-core test-server test-http test-frozen test-proofs

clean: ## Remove everything that was built
	rm -rf $(BUILD)

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' Makefile mk/*.mk

$(BUILD)/lightsout: $(BUILD)/obj/server/main.o $(SERVER_LIBRARY) $(CORE_LIBRARY)
	@echo "  LINK $@"
	@$(LINK) -o $@ $^ $(SERVER_LIBS)

$(CORE_LIBRARY): $(CORE_SOURCES:%.c=$(BUILD)/obj/%.o)
$(SERVER_LIBRARY): $(filter-out %/main.o,$(SERVER_OBJECTS))
$(CORE_LIBRARY) $(SERVER_LIBRARY):
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) $(LOCAL_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/obj/server/%.o: LOCAL_FLAGS = $(SERVER_FLAGS)

$(SERVER_OBJECTS): | $(BUILD)/obj/libraries-found
$(BUILD)/obj/libraries-found: mk/check-libraries
	@HTTP_LIBRARY=$(HTTP_LIBRARY) mk/check-libraries $(COMPILE) $(SERVER_FLAGS)
	@mkdir -p $(@D)
	@touch $@

$(BUILD)/obj/embedded.o: mk/embed server/api/embedded.h $(EMBEDDED)
	@mkdir -p $(@D)
	@echo "  EMBED openapi.yaml server/web"
	@mk/embed $(EMBEDDED) >$(BUILD)/embedded.c
	@$(COMPILE) -Iserver -c -o $@ $(BUILD)/embedded.c

include $(sort $(wildcard mk/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
