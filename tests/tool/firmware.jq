# From a flat JSON report, the lines that firmware.c prints.
def bits: ["not-sampled", "unavailable", "doubtful", "wrapped", "stopped", "partial", "unbalanced",
           "open", "no-memory", "too-deep", "approximate", "estimated", "inflated"] as $names
  | map(. as $flag | pow(2; $names | index($flag))) | add // 0;

(.regions[] | .path[0] as $name | .calls as $calls
  | (.events | to_entries[] | .key as $event | .value
     | [$name, $event, $calls, (.samples, .total, .self, .min, .max, .last | . // 0), (.flags | bits)]),
    (.metrics | to_entries[] | select(.value and (.key == "cpi" or .key == "l1d-miss-rate"))
     | [$name, .key, (.value * 1e6 | round)]),
    (select($tasks) | [$name, "elapsed", .interruptions, .elapsed.total])),
(.histograms[] | [.region, "p90", .p90.low, .p90.high]),
(.load[] | select(.event == "cycles" and .kind != "hidden") | [.name, "load", .runs, .total])
| "= " + (map(tostring) | join("|"))
