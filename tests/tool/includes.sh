#!/bin/bash
# The linter's rule that includes run one way, on small trees of its own.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

# lints FILE SPELLING HEADER: the file includes the header, which it spells so.
lints() {
    mkdir -p "${1%/*}" "${3%/*}"
    touch "$3"
    printf '#include <stdint.h>\n#include %s\n' "$2" >"$1"
    "$root/scripts/lint-includes" "$1" 2>err
}

accepts() { lints "$@" || fail "$1 was not allowed $2"; }

refuses() {
    ! lints "$@" || fail "$1 was allowed $2"
    has err "^$1:2: ${1%/*} may not include ${3%/*}\$"
}

the_core_includes_only_what_comes_before() {
    accepts src/gate/a.c '"../base/a.h"' src/base/a.h
    accepts src/gate/a.c '"../tree/a.h"' src/tree/a.h
    accepts src/base/a.c '<cyclet/a.h>' include/cyclet/a.h
    refuses src/tree/a.c '"../gate/a.h"' src/gate/a.h
    refuses src/tree/a.h '"gate/a.h"' src/gate/a.h
    refuses src/output/a.c '"../tasks/a.h"' src/tasks/a.h
    refuses src/unlisted/a.c '"../base/a.h"' src/base/a.h
    refuses src/gate/a.c '"../../ports/riscv/a.h"' ports/riscv/a.h
}

features_never_include_each_other() {
    accepts src/watch/a.c '"a.h"' src/watch/a.h
    accepts src/watch/a.c '"../output/a.h"' src/output/a.h
    accepts src/selftest/a.c '"../base/a.h"' src/base/a.h
    refuses src/watch/a.c '"../tasks/a.h"' src/tasks/a.h
    refuses src/tasks/a.c '"../selftest/a.h"' src/selftest/a.h
    refuses src/tasks/a.c '"../watch/a.h"' src/watch/a.h
}

the_tool_runs_one_way_and_takes_only_base_and_plan() {
    accepts tool/cli/a.c '"util/a.h"' tool/util/a.h
    accepts tool/model/a.c '"plan/a.h"' src/plan/a.h
    refuses tool/model/a.c '"write/a.h"' tool/write/a.h
    refuses tool/cli/a.c '"tree/a.h"' src/tree/a.h
}

public_headers_and_bare_metal_ports_know_nothing_of_the_core() {
    accepts ports/riscv/a.c '"../common/a.h"' ports/common/a.h
    accepts ports/linux/a.c '"../../src/gate/a.h"' src/gate/a.h
    refuses ports/riscv/a.c '"../../src/gate/a.h"' src/gate/a.h
    refuses ports/riscv/a.c '"../mips/a.h"' ports/mips/a.h
    refuses include/cyclet/a.h '"../../src/base/a.h"' src/base/a.h
}

run_all
