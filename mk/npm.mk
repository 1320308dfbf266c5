# The API as WebAssembly, in an npm package. See docs/javascript.md.

JS = server/bindings/js
NPM_FOLDER = $(BUILD)/npm
WASM_BUILD = $(BUILD)/wasm
WASM_PACKAGES = $(BUILD_PACKAGES) clang lld wasi-libc libclang-rt-dev-wasm32 binaryen dpkg-dev xz-utils

DEBIAN_SOURCES = $(WASM_BUILD)/debian
UNISTRING_PARTS = $(addprefix unistr/u8-,check mblen mbtouc-aux mbtoucr next strmblen strmbtouc uctomb-aux) \
	unistr/u16-mbtoucr $(addprefix unictype/,categ_Zs categ_test ctype_cntrl pr_bidi_control pr_not_a_character)
WASM_SOURCES = $(filter-out server/os/%,$(CALL_SOURCES)) $(wildcard $(JS)/wasm/*.c)
WASM_OBJECTS = $(WASM_SOURCES:%.c=$(WASM_BUILD)/%.o) $(DEBIAN_SOURCES)/cjson/cJSON.o \
	$(UNISTRING_PARTS:%=$(DEBIAN_SOURCES)/libunistring/lib/%.o)

# Size comes first, except in the folders where long searches spend their time.
WASM_HOT = core/search/binary core/search/modular core/poly
WASM_TUNING = -Oz
$(WASM_HOT:%=$(WASM_BUILD)/%/%): WASM_TUNING = -Os
WASM_CC = clang --target=wasm32-wasi -msimd128 -msign-ext -mnontrapping-fptoint
WASM_COMPILE = $(WASM_CC) -std=c11 -D_GNU_SOURCE -DNDEBUG $(WASM_TUNING) -I$(JS)/wasm/include \
	-I$(DEBIAN_SOURCES)/cjson -I$(DEBIAN_SOURCES)/include

NPM_SCRIPTS = $(patsubst $(JS)/%,$(NPM_FOLDER)/%,$(wildcard $(JS)/*.js))
NPM_TYPES = $(NPM_FOLDER)/types.d.ts $(NPM_FOLDER)/schema.d.ts
NPM_TARBALL = $(BUILD)/lightsout-$(VERSION).tgz
NATIVE_TIMER = $(BUILD)/tests/bench/portable_calls

.PHONY: wasm wasm-files npm test-npm bench-npm lint-npm

wasm: ## Build the JavaScript module and its WebAssembly, in build/npm/
	@$(NEED) $(WASM_PACKAGES)
	@$(REMAKE) wasm-files

npm: wasm ## Build the npm package, build/lightsout-*.tgz
	@$(MAKE) -s $(NPM_TYPES)
	@rm -f $(BUILD)/lightsout-*.tgz
	npm pack --silent --pack-destination $(BUILD) $(abspath $(NPM_FOLDER))

test-npm: ## Install the npm package from a clone of HEAD, and test it
	@$(NEED) $(WASM_PACKAGES) $(HTTP_TEST_PACKAGES) git
	@$(REMAKE) all $(NPM_INSTALLED)
	PYTHONPATH=tests/http:tests/frozen:tests/install $(PYTHON) -B -m pytest -q tests/npm

# schema.d.ts is made in the build, so the source is checked where it is packed.
lint-npm: $(NPM_SCRIPTS) $(NPM_TYPES)
	$(NPM_BIN)/tsc --allowJs --checkJs --strict --noEmit --module es2022 --target es2022 \
		--moduleResolution bundler $^

bench-npm: npm ## Only the npm package's figures
	@$(REMAKE) $(NATIVE_TIMER)
	node tests/bench/webassembly.js $(NPM_FOLDER) $(NPM_TARBALL) $(NATIVE_TIMER)

$(NATIVE_TIMER): $(BUILD)/obj/tests/bench/portable_calls.o $(SERVER_LIBRARY) $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(SERVER_LIBS)
$(BUILD)/obj/tests/bench/portable_calls.o: LOCAL_FLAGS = $(SERVER_FLAGS)

wasm-files: $(NPM_SCRIPTS) $(addprefix $(NPM_FOLDER)/,lightsout.wasm package.json LICENSE NOTICES)

# libunistring's headers are made by its configure script, so the installed ones are used.
$(DEBIAN_SOURCES)/include: mk/fetch-sources
	@mk/fetch-sources $(DEBIAN_SOURCES) cjson libunistring
	@mkdir $@
	@cp -r /usr/include/unistring $(patsubst %,/usr/include/uni%.h,conv ctype str types) $@

$(DEBIAN_SOURCES)/%.o: $(DEBIAN_SOURCES)/include
	@$(WASM_COMPILE) -I$(DEBIAN_SOURCES)/libunistring/lib -c -o $@ $(@:.o=.c)

$(WASM_BUILD)/%.o: %.c | $(DEBIAN_SOURCES)/include
	@mkdir -p $(@D)
	@echo "  WASM $<"
	@$(WASM_COMPILE) -Werror=implicit-function-declaration -Icore -Iserver -MMD -MP -c -o $@ $<

# The stack comes first in memory, so that overflowing it traps.
$(NPM_FOLDER)/lightsout.wasm: $(WASM_OBJECTS) $(JS)/wasm/imports
	@mkdir -p $(@D)
	@echo "  LINK $@"
	@$(WASM_CC) -mexec-model=reactor -o $(WASM_BUILD)/linked.wasm $(WASM_OBJECTS) \
		-Wl,--stack-first,-z,stack-size=1048576,--allow-undefined-file=$(JS)/wasm/imports \
		-Wl,--export=host_call,--export=malloc,--export=free
	@wasm-opt -Oz --strip-debug --strip-producers -o $@ $(WASM_BUILD)/linked.wasm

$(NPM_FOLDER)/package.json: $(JS)/package.json core/lightsout.h
	@mkdir -p $(@D)
	@sed 's/"version": ".*"/"version": "$(VERSION)"/' $< >$@

$(NPM_FOLDER)/NOTICES: $(JS)/NOTICES $(DEBIAN_SOURCES)/include
	@mkdir -p $(@D)
	@cat $< $(DEBIAN_SOURCES)/cjson/LICENSE /usr/share/doc/wasi-libc/copyright \
		$(addprefix $(DEBIAN_SOURCES)/libunistring/,COPYING.LIB COPYING) >$@

$(NPM_FOLDER)/schema.d.ts: openapi.yaml tests/package-lock.json
	@$(MAKE) -s $(NPM_INSTALLED)
	@$(NPM_BIN)/openapi-typescript $< -o $@ >/dev/null

$(NPM_FOLDER)/LICENSE: LICENSE
	@install -D -m 644 $< $@

$(NPM_FOLDER)/%: $(JS)/%
	@install -D -m 644 $< $@

-include $(wildcard $(WASM_OBJECTS:.o=.d))
