# The commands are described in docs/tools.md. CMake does the building.
BUILD ?= build/release
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
# Recipes take paths from the environment, where spaces and quotes need no escaping.
export BUILD PREFIX

.PHONY: build configure run test-programs test stress bench lint install foundation package
# Two targets at once would run two Ninjas in one folder.
.NOTPARALLEL:

build: configure
	cmake --build "$$BUILD" -j $(JOBS)

configure:
	@scripts/install-packages build
	@test -f "$$BUILD/build.ninja" || cmake --preset release -B "$$BUILD"

run: build
	"$$BUILD/bin/autumn" run -fobjc-arc examples/spreadsheet.m
	@echo
	"$$BUILD/bin/autumn" run --gc -O2 examples/islands.m

test-programs:
	@scripts/install-packages build test
	@$(MAKE) --no-print-directory build
	cmake --build "$$BUILD" -j $(JOBS) --target test_programs

test: test-programs
	ctest --test-dir "$$BUILD" --output-on-failure --no-tests=error -j $(JOBS)

stress: test-programs
	scripts/run-stress "$$BUILD"

bench: build
	@scripts/install-packages bench
	bench/run "$$BUILD"

lint:
	@scripts/install-packages build lint
	scripts/lint

install: build
	scripts/install "$$BUILD" "$$PREFIX"

foundation: build
	scripts/install --foundation "$$BUILD" "$$PREFIX"

# Whoever builds them, the packages' files must be readable by all.
package: build
	@scripts/install-packages package
	umask 022 && cpack --config "$$BUILD/CPackConfig.cmake"
