# Installing, packaging, and the tests that start from nothing but a clone.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
# Position-independent, so that it can go into a shared object too.
INSTALLED_LIBRARY = $(BUILD)/pic/liblightsout.a
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/lightsout
# In their own folders, so that the links hold. The keys that docs/deploy may hold stay out.
MANUAL = README.md openapi.yaml $(wildcard docs/*.md docs/*.c docs/*.html docs/*.png \
	docs/deploy/*.yaml docs/deploy/*.conf)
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

# Installs a pkg-config file: its name, what it describes, and its libraries.
define install_pc
@printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' 'Name: $(1)' 'Description: $(2)' \
	'Version: $(VERSION)' 'Cflags: -I$${includedir}' 'Libs: -L$${libdir} $(3)' >$(BUILD)/$(1).pc
install -m 644 $(BUILD)/$(1).pc '$(DESTDIR)$(LIBDIR)/pkgconfig'
endef

install: all install-library ## Install the program, the manual and the libraries (PREFIX, DESTDIR)
	@$(REMAKE) $(PIC) $(CALL_LIBRARY)
	install -D -m 755 $(BUILD)/lightsout '$(DESTDIR)$(BINDIR)/lightsout'
	install -D -m 644 docs/lightsout.1 '$(DESTDIR)$(MANDIR)/man1/lightsout.1'
	@for file in $(MANUAL); do install -D -m 644 $$file '$(DESTDIR)$(DOCDIR)'/$$file || exit; done
	install -m 644 server/bindings/lightsout_call.h '$(DESTDIR)$(INCLUDEDIR)'
	install -m 644 $(CALL_LIBRARY) '$(DESTDIR)$(LIBDIR)'
	ln -sf $(CALL_NAME) '$(DESTDIR)$(LIBDIR)/$(basename $(CALL_NAME))'
	$(call install_pc,lightsout-call,The lightsout API as one function,-llightsout-call)
	@$(if $(DESTDIR),,mk/make-loadable '$(LIBDIR)/$(CALL_NAME)')

$(BUILD)/$(SHARED_NAME): $(CORE_SOURCES:%.c=$(BUILD)/obj/%.o)
	@$(LINK) -shared -Wl,-soname,$(SHARED_NAME),-z,defs -o $@ $^

install-library: ## Install only the core's library, which needs nothing but a C compiler
	@$(MAKE) --no-print-directory $(PIC) $(INSTALLED_LIBRARY) $(BUILD)/pic/$(SHARED_NAME)
	install -d '$(DESTDIR)$(INCLUDEDIR)' '$(DESTDIR)$(LIBDIR)/pkgconfig'
	install -m 644 core/lightsout.h '$(DESTDIR)$(INCLUDEDIR)'
	install -m 644 $(INSTALLED_LIBRARY) $(BUILD)/pic/$(SHARED_NAME) '$(DESTDIR)$(LIBDIR)'
	$(call install_pc,lightsout,Exact solvers for switching puzzles,-llightsout -pthread)
	@$(if $(DESTDIR)$(filter install,$(MAKECMDGOALS)),,mk/make-loadable '$(LIBDIR)/$(SHARED_NAME)')

uninstall: ## Remove what `make install` installed
	rm -f '$(DESTDIR)$(BINDIR)/lightsout' '$(DESTDIR)$(MANDIR)/man1/lightsout.1' \
		$(foreach file,lightsout.h lightsout_call.h,'$(DESTDIR)$(INCLUDEDIR)/$(file)') \
		$(foreach file,liblightsout.a $(SHARED_NAME) $(CALL_NAME) $(basename $(CALL_NAME)) \
			pkgconfig/lightsout.pc pkgconfig/lightsout-call.pc,'$(DESTDIR)$(LIBDIR)/$(file)')
	@rm -f $(foreach file,$(MANUAL),'$(DESTDIR)$(DOCDIR)/$(file)')
	@rmdir '$(DESTDIR)$(DOCDIR)'/docs/deploy '$(DESTDIR)$(DOCDIR)'/docs '$(DESTDIR)$(DOCDIR)' \
		2>/dev/null || true
	@$(if $(DESTDIR),,[ "$$(id -u)" != 0 ] || PATH="$$PATH:/sbin" ldconfig)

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
