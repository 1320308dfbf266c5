# The server built for 64-bit Arm, and the core's tests run there under qemu-user. The Arm libraries
# are unpacked into the build folder, so the machine needs no second architecture.

CROSS_BUILD = $(BUILD)/aarch64
CROSS_ROOT = $(abspath $(CROSS_BUILD))/root
CROSS_LIBRARIES = $(CROSS_ROOT)/usr/lib/aarch64-linux-gnu

.PHONY: test-cross

test-cross: ## Cross-compile for aarch64 and run the core's tests under qemu-user
	@$(NEED) $(BUILD_PACKAGES) libcmocka-dev gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
	@[ -e $(CROSS_LIBRARIES)/libunistring.so ] || mk/unpack-packages arm64 $(CROSS_ROOT) libcmocka0 libcmocka-dev \
		libcjson1 libcjson-dev libmicrohttpd12 libmicrohttpd-dev libunistring2 libunistring-dev
	@$(REMAKE) --output-sync BUILD=$(CROSS_BUILD) CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
		LDFLAGS='-L$(CROSS_LIBRARIES) -Wl,--allow-shlib-undefined' \
		SERVER_LIBS='-lmicrohttpd -lcjson -lunistring' CMOCKA_LIBS=-lcmocka \
		EMULATOR='qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$(CROSS_LIBRARIES)' \
		all run-core-tests
