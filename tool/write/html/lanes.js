// Reads what html_timeline.c wrote, and sorts it into lanes. A lane is one row of the picture. Its
// items have a begin and an end, are in order, and do not overlap.

const SLICE = { NO_BEGIN: 1, NO_END: 2, OPEN: 4, RECURSIVE: 8 }; // as in model/timeline.h
const TRACK = { MAIN: 0, TASK: 1, HANDLER: 2, SPAN: 3 };
const LANE_HEIGHT = { turns: 22, slices: 20, instants: 16, values: 44 };
const LANE_GAP = 5; // above each lane that has a title

// The index of the first item that ends at `instant` or later.
function firstFrom(items, instant) {
  let low = 0;

  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;

    if (items[middle].end < instant) low = middle + 1;
    else high = middle;
  }
  return low;
}

function readSlices(data, tracks) {
  const slices = data.slices.map(([begin, length, track, depth, name, state, flags, pass, ...counts]) => {
    const slice = { begin, end: begin + length, track: tracks[track], name: data.names[name], state, flags, pass, counts };

    (slice.track.depths[depth] ??= []).push(slice);
    return slice;
  });

  for (const [region, slice] of data.worst) {
    report.regions[region].worstSlice = slices[slice];
    slices[slice].worstOf = report.regions[region];
  }
}

// A value holds until the next, or until events are lost.
function valueLane(title, items, core, end) {
  const lane = { kind: "values", title, items, core, low: 0, high: 0 };

  items.forEach((item, i) => {
    const gap = core.gaps[firstFrom(core.gaps, item.begin + 0.5)];

    item.end = Math.max(item.begin, Math.min(items[i + 1]?.begin ?? end, gap?.begin ?? end));
    lane.low = Math.min(lane.low, item.value);
    lane.high = Math.max(lane.high, item.value);
  });
  return lane;
}

function lanesOfCore(core, title, end) {
  const lanes = core.turns.length ? [{ kind: "turns", title, items: core.turns, core }] : [];
  const order = [TRACK.HANDLER, TRACK.TASK, TRACK.MAIN, TRACK.SPAN];

  core.tracks.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind) || a.title.localeCompare(b.title));
  for (const track of core.tracks) {
    const own = track.depths.filter(Boolean).map((items) => ({ kind: "slices", items, track, core }));

    if (!own.length && track.turns.length) own.push({ kind: "slices", items: [], track, core });
    if (track.instants.length) own.push({ kind: "instants", items: track.instants, track, core });
    if (own.length) own[0].title = track.title;
    lanes.push(...own);
  }
  for (const [name, items] of core.values) lanes.push(valueLane(name, items, core, end));
  return lanes;
}

function readTimeline(data) {
  const cores = [];
  const coreAt = (number) => (cores[number] ??= { tracks: [], turns: [], gaps: [], values: new Map() });
  const tracks = data.tracks.map((track) => ({ ...track, depths: [], turns: [], instants: [] }));
  let [begin, end, height] = [Infinity, 0, 0];

  for (const [start, length] of [data.slices, data.turns, data.notes, data.gaps].flat()) {
    begin = Math.min(begin, start);
    end = Math.max(end, start + length);
  }
  for (const track of tracks) coreAt(track.core).tracks.push(track);
  readSlices(data, tracks);
  for (const [start, length, core, lost] of data.gaps) coreAt(core).gaps.push({ begin: start, end: start + length, lost });
  for (const [start, length, track] of data.turns) {
    const turn = { begin: start, end: start + length, track: tracks[track], name: tracks[track].name };

    turn.track.turns.push(turn);
    coreAt(turn.track.core).turns.push(turn);
  }
  for (const [start, , track, name, value] of data.notes) {
    const note = { begin: start, end: start, track: tracks[track], name: data.names[name], value };
    const { values } = coreAt(note.track.core);

    if (value === null) note.track.instants.push(note);
    else if (values.has(note.name)) values.get(note.name).push(note);
    else values.set(note.name, [note]);
  }

  const lanes = cores.flatMap((core, number) => lanesOfCore(core, cores.length > 1 ? `core ${number}` : "CPU", end));
  for (const lane of lanes) {
    lane.top = height += lane.title === undefined ? 0 : LANE_GAP;
    lane.height = LANE_HEIGHT[lane.kind];
    height += lane.height;
  }
  begin = Math.max(Math.min(begin, end), data.from);
  return { lanes, height: height + LANE_GAP, begin, end: Math.max(Math.min(end, data.to), begin + 1) };
}
