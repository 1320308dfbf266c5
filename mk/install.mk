# Installing, packaging, and the tests that start from nothing but a clone.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
# Position-independent, so that it can go into a shared object too.
INSTALLED_LIBRARY = $(BUILD)/pic/liblightsout.a
MANDIR ?= $(PREFIX)/share/man
# Structures grow from release to release, so each has a name of its own. With no plain .so beside it,
# -llightsout means the static library.
SHARED_NAME = liblightsout.so.$(basename $(VERSION))
HARDENED = CFLAGS='-O3 -fstack-protector-strong -D_FORTIFY_SOURCE=2' LDFLAGS='-Wl,-z,relro,-z,now'
INSTALL_TEST = $(PYTHON) -m pytest -q tests/install
# Docker where an engine answers; otherwise buildah, which needs root here.
ENGINE ?= $(shell docker info >/dev/null 2>&1 && echo docker || echo buildah)
# Debian has no kube-apiserver.
KUBERNETES = $(abspath $(BUILD)/kubernetes)

.PHONY: install install-library uninstall deb test-install test-image test-kubernetes test-fresh

install: all install-library ## Install the program, its manual page and the library (PREFIX, DESTDIR)
	install -D -m 755 $(BUILD)/lightsout '$(DESTDIR)$(BINDIR)/lightsout'
	install -D -m 644 docs/lightsout.1 '$(DESTDIR)$(MANDIR)/man1/lightsout.1'

$(BUILD)/$(SHARED_NAME): $(CORE_SOURCES:%.c=$(BUILD)/obj/%.o)
	@$(LINK) -shared -Wl,-soname,$(SHARED_NAME),-z,defs -o $@ $^

install-library: ## Install only the library, which needs nothing but a C compiler
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/pic EXTRA_FLAGS='-fPIC -fvisibility=hidden' \
		$(INSTALLED_LIBRARY) $(BUILD)/pic/$(SHARED_NAME)
	install -d '$(DESTDIR)$(INCLUDEDIR)' '$(DESTDIR)$(LIBDIR)/pkgconfig'
	install -m 644 core/lightsout.h '$(DESTDIR)$(INCLUDEDIR)'
	install -m 644 $(INSTALLED_LIBRARY) $(BUILD)/pic/$(SHARED_NAME) '$(DESTDIR)$(LIBDIR)'
	@printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' 'Name: lightsout' \
		'Description: Exact solvers for switching puzzles' 'Version: $(VERSION)' \
		'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -llightsout -pthread' >$(BUILD)/lightsout.pc
	install -m 644 $(BUILD)/lightsout.pc '$(DESTDIR)$(LIBDIR)/pkgconfig'

uninstall: ## Remove what `make install` installed
	rm -f '$(DESTDIR)$(BINDIR)/lightsout' '$(DESTDIR)$(INCLUDEDIR)/lightsout.h' \
		'$(DESTDIR)$(LIBDIR)/liblightsout.a' '$(DESTDIR)$(LIBDIR)/pkgconfig/lightsout.pc' \
		'$(DESTDIR)$(LIBDIR)/$(SHARED_NAME)' '$(DESTDIR)$(MANDIR)/man1/lightsout.1'

deb: ## Build a Debian package, build/lightsout_VERSION_ARCH.deb
	@$(NEED) $(BUILD_PACKAGES) dpkg-dev
	@rm -rf $(BUILD)/deb
	@$(REMAKE) install BUILD=$(BUILD)/hardened $(HARDENED) PREFIX=/usr \
		DESTDIR=$(abspath $(BUILD))/deb/debian/lightsout
	mk/package-deb $(BUILD) $(VERSION)

test-install: ## Test install, the library example and the package, from a clone of HEAD
	@$(NEED) $(BUILD_PACKAGES) dpkg-dev git python3-pytest lintian
	$(INSTALL_TEST)/test_install.py tests/install/test_libraries.py

test-image: ## Build the container image and solve a puzzle in it (ENGINE=docker or buildah)
	@$(NEED) python3-pytest $(if $(filter buildah,$(ENGINE)),buildah debootstrap)
	ENGINE=$(ENGINE) $(INSTALL_TEST)/test_image.py -s

test-kubernetes: ## Give the manifests a strict dry run on a real API server; needs micromamba
	@$(NEED) python3-pytest python3-yaml openssl
	@test -x $(KUBERNETES)/bin/kube-apiserver || ! command -v micromamba >/dev/null || \
		micromamba create -q -y -p $(KUBERNETES) -c conda-forge kubernetes-server kubernetes-client etcd
	PATH="$(KUBERNETES)/bin:$$PATH" $(INSTALL_TEST)/test_kubernetes.py -rs

test-fresh: ## Try HEAD in a new Debian root that has only git and make; needs root
	@$(NEED) python3-pytest git debootstrap
	$(INSTALL_TEST)/test_fresh.py -s
