#!/bin/bash
# Timelines and deadlines on boards, on Linux and on two cores.
# shellcheck source=tests/trace/support.sh disable=SC2016 # jq has its own variables
. "$(dirname "$0")/support.sh"

an_interrupt_after_every_instruction_of_a_recorded_mark_leaves_the_timeline_right() {
    board model-m7 "$trace/inject.c" >log
    convert
    adds_up cycles
    holds '[.regions[].calls] | min > 1000 and max - min <= 1'

    # Each call's own cycles fit in its time, less that of the handler inside it.
    true_of_trace '[calls] | sort_by(.end) | . as $all | all(range(length); . as $i | $all[$i] as $call
        | ($all[([$i - 5, 0] | max):$i] | map(select(.name == "irq" and .begin >= $call.begin) | .end - .begin) | add // 0) as $away
        | 10 * $call.args.cycles + $away <= $call.end - $call.begin and $call.end - $call.begin < 200000)'
    true_of_trace 'all(calls; .args.note == null and (.track == "handler irq") == (.name == "irq" or .name == "sub"))'
}

threads_have_a_track_each_and_sleep_counts_against_a_deadline() {
    "$root/boards/run" linux "$trace/threads.c" >log
    convert
    adds_up task-clock
    true_of_trace '[calls | select(.name == "job") | .track] | group_by(.) | map([.[0], length])
        == [["task left", 300], ["task middle", 300], ["task right", 300]]'
    true_of_trace 'any(calls; .name == "frame" and .dur >= 800000 and .args["task-clock"] < 400000000)'
    true_of_trace 'any(.traceEvents[]; .name | test("^frame missed its 400 ms deadline in .* Call 7 took"))'
    holds '.regions[] | select(.path == ["frame"]) | .deadline | .misses >= 1 and .worst.call == 7
        and .worst.elapsed_ns >= 800000000 and .worst.own_ns == null'
}

a_call_that_moves_to_another_core_ends_there_with_its_whole_count() {
    "$programs/trace-cores" >log
    convert
    adds_up cycles
    true_of_trace '[calls | [.pid, .track, .name, .begin, .end, .args.cycles]] | sort == [
        [2, "task mover", "job", 1000, 1050, 150], [2, "task mover", "slower", 1070, 1170, 50],
        [2, "task mover", "step", 1000, 1050, 50]]'
    true_of_trace 'any(.traceEvents[]; .ph == "B" and .name == "job" and .pid == 1)'
}

# The example's own comments have this arithmetic.
the_example_names_the_late_call_and_its_culprit() {
    "$root/boards/run" qemu-rv32 "$root/examples/late-frame/firmware.c" >log
    quietly report log
    sed -n 1,4p out | tr '\n' ' ' | tr -s ' ' >top
    has top 'frame missed its 10 ms deadline in 1 of 100 calls. Call 37 took 11.[4-9] ms: 3.2 ms its own, 8.0 ms in task radio.'
    quietly report --format json log
    holds 'def near($ns; $within): . >= $ns and . <= $ns + $within;
        .regions[] | select(.path == ["frame"]) | .deadline
        | .limit_ns == 10000000 and .misses == 1 and (.worst | (.elapsed_ns / 1e6) as $ms | .call == 37
          and (.own_ns | near(3200000; 32000))
          and (.others | (.[0] | .name == "radio" and .kind == "task" and (.ns | near(8000000; 80000)))
            and any(.name == "tick" and .kind == "handler" and (.ns / 20000 | . >= ($ms | floor) and . <= ($ms | ceil) * 1.1))
            and any(.kind == "hidden") and length == 3)
          and (.ended_ns | near(37 * 16000000 + 11420000; 2000000))
          and .elapsed_ns == .own_ns + (.others | map(.ns) | add))'
    convert
    true_of_trace 'any(calls; .name == "frame" and .dur > 11400 and .track == "task audio")'
    true_of_trace 'any(calls; .name == "receive" and .args.instructions >= 400000 and .args.instructions < 404000)'

    # A switch to a task with no open region names its root. The radio plots its value just then.
    true_of_trace '[.traceEvents[] | select(.ph == "C")] | (map(.args.value) | unique) == [0, 1, 16]
        and (map(.tid) | unique | length) == 1'
}

run_all
