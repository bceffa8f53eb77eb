# A thin front for CMake and the scripts. Each target first installs the Debian packages it lacks.
BUILD ?= build
JOBS ?= $(shell nproc)
BOARD ?= mor1kx
PREFIX ?= /usr/local
export CYCLET_BUILD := $(abspath $(BUILD))

BOARDS = $(patsubst boards/%/board.sh,%,$(wildcard boards/*/board.sh))
listed = $(shell sed 's/\#.*//' $(wildcard $(1)) </dev/null)
TOOL_PACKAGES = $(call listed,tool/packages)
BOARD_PACKAGES = $(shell boards/run --clang --packages $(BOARDS))$(if \
	$(filter-out 0,$(.SHELLSTATUS)),$(error boards/run cannot list the packages))
ALL_PACKAGES = $(sort $(TOOL_PACKAGES) $(BOARD_PACKAGES) \
	$(call listed,tests/*/packages bench/*/packages examples/*/packages))
# The quick tests do without what Ubuntu lacks, or has only as a snap or for one kernel.
QUICK_PACKAGES = $(filter-out chromium% python3-selenium linux-perf debian-installer-%,$(ALL_PACKAGES))

.PHONY: all help demo test test-all bench lint install deb clean
.NOTPARALLEL: # the targets share one build folder
MAKEFLAGS += --no-print-directory

all:
	@scripts/need $(TOOL_PACKAGES)
	@cmake -S . -B $(BUILD) -DCYCLET_TESTS=OFF --log-level=WARNING >/dev/null
	@cmake --build $(BUILD) -j $(JOBS)

help:
	@echo 'make            the tool and the host library, in $(BUILD)/'
	@echo 'make demo       the demo, on BOARD=$(BOARD)'
	@echo 'make test       the quick tests, which run each port; TESTS=regex picks from all tests'
	@echo 'make test-all   all the other tests'
	@echo 'make bench      the benchmarks'
	@echo 'make lint       the format check and the linters'
	@echo 'make install    into PREFIX=$(PREFIX)'
	@echo 'make deb        a Debian package, in $(BUILD)/'
	@echo 'make clean      removes $(BUILD)/'

demo:
	@examples/demo/run $(BOARD)

# $(call run_tests,TARGET,SELECTION,PACKAGES): builds a CMake target, and runs the tests that CTest
# selects. TESTS=qemu-rv32 takes the place of all three, and runs the matching tests of either tier.
define run_tests
@scripts/need $(if $(TESTS),$(ALL_PACKAGES),$(3))
@cmake -S . -B $(BUILD) -DCYCLET_TESTS=ON --log-level=WARNING >/dev/null
@cmake --build $(BUILD) -j $(JOBS) --target $(if $(TESTS),all,$(1))
@ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error \
	$(if $(TESTS),-R '$(value TESTS)',$(2))
endef

# tests/quick.cmake lists the quick tier.
test:
	$(call run_tests,quick-programs,-L quick,$(QUICK_PACKAGES))

test-all:
	$(call run_tests,all,-LE quick,$(ALL_PACKAGES))

bench: all
	@scripts/need $(ALL_PACKAGES)
	@status=0; for run in bench/*/run; do $$run $(CYCLET_BUILD) || status=1; echo; done; exit $$status

lint: all
	@scripts/need $(ALL_PACKAGES) clang-format clang-tidy shellcheck git
	@scripts/lint

install: all
	@cmake --install $(BUILD) --prefix $(PREFIX)

deb: all
	@scripts/need dpkg-dev file
	@cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
