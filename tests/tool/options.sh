#!/bin/bash
# The command line, and what is made from the tables of options.
# shellcheck source=tests/tool/support.sh
source "$(dirname "$0")/support.sh"

a_wrong_call_exits_2_and_says_why() {
    local words call
    while IFS='|' read -r words call; do
        # shellcheck disable=SC2086 # it is split on purpose
        gives 2 $call
        has err "$words"
        [[ ! -s out ]]
    done <<END
Usage|
did you mean 'report'|reprot
usage: cyclet report|report
Unknown option --colour: see .cyclet report --help|report --colour log
Missing argument for --format|report log --format
takes table, json|report --format xml log
takes table, json or c|plan --format html or1k cycles
Unknown option --limit|report --limit cycles=1 log
only one|report --merge --dump 1 log
counts from 1|report --dump 0 log
--flat takes no value|report --flat=no log
from 1 to 1000000|plan --regions 0 or1k cycles
END
}

options_may_stand_anywhere_and_hold_any_text() {
    cp "$sample" ./-log
    LC_ALL=C quietly report --filter='*é*' - --dump -1 --format json <"$sample"
    holds '.regions | length == 1'
    quietly report -- -log
    gives 2 report --filter $'\xff' "$sample"
    has err 'not UTF-8'
}

the_help_and_the_man_page_name_every_released_option() {
    local command option
    quietly --version
    has out '^cyclet [0-9]+\.[0-9]+\.[0-9]+$'
    quietly --help
    has out Examples
    cyclet --generate man | groff -man -ww -Tascii -P-cbou >manual 2>err
    [[ ! -s err ]]
    while read -r command option; do
        quietly "$command" --help
        has out "^  $option "
        has manual "^ +$option( |$)"
    done < <(grep -E '^\w+ --\S+$' "$here/surface.txt")
}

# offers WORD...: what bash would offer for the last word, into `out`.
offers() {
    cyclet --generate bash >completion
    # shellcheck disable=SC2016 # for the inner shell
    bash -c 'source ./completion; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _cyclet; echo "${COMPREPLY[*]}"' \
        bash cyclet "$@" >out
}

bash_completes_commands_options_and_values() {
    offers rep
    has out '^report$'
    offers report --fo
    has out '^--format --follow$'
    offers report --format c
    has out '^csv callgrind$'
    offers plan --format = ''
    has out '^table json c$'
    offers plan mips
    has out '^mips74k'
    offers report --elf ''
    has out '^$'
}

run_all
