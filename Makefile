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

.PHONY: all demo test bench lint install deb clean
MAKEFLAGS += --no-print-directory

all:
	@scripts/need $(TOOL_PACKAGES)
	@cmake -S . -B $(BUILD) -DCYCLET_TESTS=OFF --log-level=WARNING >/dev/null
	@cmake --build $(BUILD) -j $(JOBS)

demo:
	@examples/demo/run $(BOARD)

# TESTS=qemu-rv32 runs the tests whose names match.
test:
	@scripts/need $(ALL_PACKAGES)
	@cmake -S . -B $(BUILD) -DCYCLET_TESTS=ON --log-level=WARNING >/dev/null
	@cmake --build $(BUILD) -j $(JOBS)
	@ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error \
		$(if $(TESTS),-R '$(TESTS)')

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
