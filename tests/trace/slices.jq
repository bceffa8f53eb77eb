# From `--format perfetto`: the calls that have counts of their own, each with its track.
def ns: . * 1000 | round;
def calls:
  (.traceEvents | map(select(.name == "thread_name" and .ph == "M") | {key: "\(.tid)", value: .args.name}) | from_entries) as $tracks
  | .traceEvents[] | select(.ph == "X" and (.args | has("recursive") | not))
  | . + {track: $tracks["\(.tid)"], begin: (.ts | ns), end: ((.ts | ns) + (.dur | ns))};
def lost: [.traceEvents[] | .args.lost // empty];

# Whether any two calls on one thread are either apart or one inside the other.
def nested:
  [calls] | group_by(.tid) | all(
    sort_by([.begin, -.end]) | reduce .[] as $call ({open: [], sound: true};
      .open |= map(select(. > $call.begin))
      | .sound = (.sound and all(.open[]; . >= $call.end)) | .open += [$call.end]) | .sound);

# Whether each E closes its own B, when they are taken in the order of Perfetto 52's trace processor:
# at one instant each E, then each X, then each B. That order would put a B inside an X that it
# should be round, so no thread may have both.
def paired:
  [.traceEvents[] | select(.ph | IN("B", "E", "X"))] | group_by(.tid) | all(
    all(.ph == "X") or (sort_by([.ts, .ph == "B"]) | reduce .[] as $edge ([];
      if $edge.ph == "B" then . + [$edge.name]
      elif $edge.ph == "E" and last == $edge.name then .[:-1]
      else . + [false] end) == []));
