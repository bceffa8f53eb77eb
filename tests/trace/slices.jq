# From `--format perfetto`: the calls that have counts of their own, each with its track.
def ns: . * 1000 | round;
def calls:
  (.traceEvents | map(select(.name == "thread_name" and .ph == "M") | {key: "\(.tid)", value: .args.name}) | from_entries) as $tracks
  | .traceEvents[] | select(.ph == "X" and (.args | has("recursive") | not))
  | . + {track: $tracks["\(.tid)"], begin: (.ts | ns), end: ((.ts | ns) + (.dur | ns))};
def lost: [.traceEvents[] | select(.ph == "B") | .args.lost // empty];

# Whether any two calls on one thread are either apart or one inside the other.
def nested:
  [calls] | group_by(.tid) | all(
    sort_by([.begin, -.end]) | reduce .[] as $call ({open: [], sound: true};
      .open |= map(select(. > $call.begin))
      | .sound = (.sound and all(.open[]; . >= $call.end)) | .open += [$call.end]) | .sound);
