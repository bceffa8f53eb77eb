// Paints the timeline. A view has the stretch that is shown (`begin`, `end`), the canvas's `width`
// and `height`, how far it is `scrolled`, and the `chosen` item. The work depends on the number of
// pixels, and not on the number of events.

const TITLES_WIDTH = 132;
const RULER_HEIGHT = 24;
const OVERVIEW_LANES = 16;
const NARROWEST_LABEL = 18; // pixels
const SHORTEST_LABEL = 3; // characters
const INK_ON_COLOUR = "#14171c";

const xOf = (view, instant) =>
  TITLES_WIDTH + ((instant - view.begin) / (view.end - view.begin)) * (view.width - TITLES_WIDTH);
const instantAt = (view, x) => view.begin + ((x - TITLES_WIDTH) / (view.width - TITLES_WIDTH)) * (view.end - view.begin);

// Sizes the canvas for the screen's pixels, and clears it.
function penFor(canvas, width, height) {
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);

  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  canvas.style.height = height + "px";
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px " + style.fontFamily;
  pen.textBaseline = "middle";
  pen.colours = Object.fromEntries(
    ["ink", "dim", "line", "card", "bad", "doubt", "accent"].map((name) => [name, style.getPropertyValue("--" + name)]),
  );
  return pen;
}

// Calls back with each item in view, and its place. Of those that end in one pixel, it takes one.
function eachInView(view, items, paint) {
  for (let i = firstFrom(items, view.begin); i < items.length && items[i].begin <= view.end; ) {
    const left = Math.max(xOf(view, items[i].begin), TITLES_WIDTH - 2);
    const right = Math.min(xOf(view, items[i].end), view.width + 2);
    const next = right - left < 1 ? Math.max(i + 1, firstFrom(items, instantAt(view, Math.floor(right) + 1))) : i + 1;

    paint(items[i], left, Math.max(right - left, 1), i, next);
    i = next;
  }
}

function paintText(pen, text, x, y, room, colour) {
  if (room < NARROWEST_LABEL) return;
  const width = pen.measureText(text).width;

  if (width > room) {
    const kept = Math.floor((text.length * room) / width) - 2;

    if (kept < SHORTEST_LABEL) return;
    text = [...text].slice(0, kept).join("") + "…";
  }
  pen.fillStyle = colour;
  pen.fillText(text, x, y, room);
}

function paintHatching(pen, left, top, width, height, colour) {
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  pen.beginPath();
  for (let x = left - height - (top % 8); x < left + width; x += 8) {
    pen.moveTo(x, top + height);
    pen.lineTo(x + height, top);
  }
  pen.strokeStyle = colour;
  pen.stroke();
  pen.restore();
}

function paintTurns(pen, view, lane, top) {
  eachInView(view, lane.items, (turn, left, width) => {
    pen.fillStyle = colourOf(turn.track.title);
    pen.fillRect(left, top, width, lane.height - 1);
    paintText(pen, turn.name, left + 4, top + lane.height / 2, width - 8, INK_ON_COLOUR);
  });
}

// Where the track has the CPU, as { begin, end } in pixels, apart and in order.
function runningPixels(view, { turns }) {
  const spans = turns.length ? [] : [{ begin: 0, end: view.width }];

  eachInView(view, turns, (turn, left, width) => {
    if (left <= spans.at(-1)?.end) spans.at(-1).end = left + width;
    else spans.push({ begin: left, end: left + width });
  });
  return spans;
}

function eachOverlap(spans, left, width, paint) {
  for (let i = firstFrom(spans, left); i < spans.length && spans[i].begin < left + width; i++) {
    const from = Math.max(left, spans[i].begin);

    paint(from, Math.min(left + width, spans[i].end) - from);
  }
}

// A call is solid while its task or handler has the CPU, and pale while that waits. Its name has
// one colour on each. A clip of many parts is slow, so only names are clipped.
function paintSlices(pen, view, { items, track, height, title }, top) {
  const running = runningPixels(view, track);
  const fill = (left, width) => pen.fillRect(left, top, width, height - 1);
  const wide = [];

  pen.fillStyle = colourOf(track.title);
  if (title !== undefined && track.turns.length) // also outside any call
    for (const { begin, end } of running) pen.fillRect(begin, top + height - 3, end - begin, 2);
  eachInView(view, items, (slice, left, whole) => {
    const width = whole > 3 ? whole - 1 : whole;

    pen.globalAlpha = 0.25;
    fill(left, width);
    pen.globalAlpha = 1;
    eachOverlap(running, left, width, fill);
    if (width > 8) wide.push([slice, left, width]);
  });
  for (const [slice, left, width] of wide) {
    const [solid, pale] = [new Path2D(), new Path2D()];

    if (slice.flags.length || slice.state & (SLICE.NO_BEGIN | SLICE.NO_END)) paintHatching(pen, left, top, width, height - 1, "#fff8");
    if (width - 7 < NARROWEST_LABEL) continue;
    eachOverlap(running, left, width, (x, part) => solid.rect(x, top, part, height));
    pale.rect(left, top, width, height);
    pale.addPath(solid);
    for (const [part, colour] of [[solid, INK_ON_COLOUR], [pale, pen.colours.ink]]) {
      pen.save();
      pen.clip(part, "evenodd");
      paintText(pen, slice.name, left + 4, top + height / 2, width - 7, colour);
      pen.restore();
    }
  }
}

function paintInstants(pen, view, { items, height }, top) {
  eachInView(view, items, (note, x, width, i) => {
    const room = (i + 1 < items.length ? xOf(view, items[i + 1].begin) : view.width) - x - 14;

    pen.fillStyle = pen.colours.ink;
    pen.beginPath();
    pen.moveTo(x, top + 3);
    pen.lineTo(x + 4, top + height - 4);
    pen.lineTo(x - 4, top + height - 4);
    pen.fill();
    paintText(pen, note.name, x + 7, top + height / 2, room, pen.colours.dim);
  });
}

// Values that share a pixel show as their range, so that a spike is not lost.
function paintValues(pen, view, { items, low, high, height }, top) {
  const yOf = (value) => top + height - 3 - ((value - low) / (high - low || 1)) * (height - 6);

  pen.fillStyle = pen.colours.accent;
  eachInView(view, items, ({ value }, left, width, first, next) => {
    let [least, most] = [value, value];

    for (let i = first + 1; i < next; i++) {
      least = Math.min(least, items[i].value);
      most = Math.max(most, items[i].value);
    }
    pen.globalAlpha = 0.2;
    pen.fillRect(left, yOf(0), width, yOf(value) - yOf(0));
    pen.globalAlpha = 1;
    pen.fillRect(left, yOf(most) - 1, width, yOf(least) - yOf(most) + 2);
  });
}

function paintGaps(pen, view, lane, top, labelled) {
  eachInView(view, lane.core.gaps, (gap, left, width) => {
    if (width < 6) {
      pen.fillStyle = pen.colours.doubt;
      pen.fillRect(Math.min(left, view.width - 3), top - LANE_GAP, 3, lane.height + LANE_GAP);
      return;
    }
    const words = width < 150 ? "lost" : `${plural(gap.lost, "event")} lost`;
    const above = lane.title === undefined ? 0 : LANE_GAP;

    pen.globalAlpha = 0.22;
    paintHatching(pen, left, top - above, width, lane.height + above, pen.colours.doubt);
    pen.globalAlpha = 1;
    if (labelled) paintText(pen, words, left + 6, top + lane.height / 2, width - 12, pen.colours.doubt);
  });
}

function paintRuler(pen, view) {
  const { step, ticks } = ticksBetween(view.begin, view.end, (view.width - TITLES_WIDTH) / 110);

  pen.fillStyle = pen.colours.card;
  pen.fillRect(0, 0, view.width, RULER_HEIGHT);
  for (const tick of ticks) {
    const x = Math.round(xOf(view, tick));
    const label = report.timeline.timed ? timeOnAxis(tick, step, view.end) : count(tick);

    pen.fillStyle = pen.colours.line;
    pen.fillRect(x, 4, 1, RULER_HEIGHT - 4);
    if (x + 4 + pen.measureText(label).width < view.width) paintText(pen, label, x + 4, 12, view.width, pen.colours.dim);
  }
  pen.fillStyle = pen.colours.line;
  pen.fillRect(0, RULER_HEIGHT - 1, view.width, 1);
}

// A frame round the chosen item. If that is a miss, also the stretch by which it was late.
function paintChosen(pen, view, top) {
  const { worst, deadline } = view.chosen.worstOf ?? {};
  const late = deadline?.misses && deadline.limit_ns && report.timeline.timed ? worst.elapsed_ns - deadline.limit_ns : 0;
  const [left, right] = [view.chosen.begin, view.chosen.end].map((at) => Math.max(0, Math.min(xOf(view, at), view.width + 4)));

  pen.strokeStyle = late > 0 ? pen.colours.bad : pen.colours.ink;
  pen.lineWidth = 2;
  pen.strokeRect(left, top, Math.max(right - left, 1), view.chosenLane.height - 1);
  if (late <= 0) return;

  const x = Math.max(0, Math.min(xOf(view, view.chosen.end - late), view.width + 4));
  pen.fillStyle = pen.colours.bad;
  pen.fillRect(x - 1, 0, 1.5, view.height);
  pen.globalAlpha = 0.13;
  pen.fillRect(x, 0, right - x, view.height);
  pen.globalAlpha = 1;
  if (right > TITLES_WIDTH) paintText(pen, `${time(late)} late`, right + 6, top + 10, view.width - right - 8, pen.colours.bad);
}

function paintTitle(pen, lane, top) {
  const inset = lane.track ? 22 : 8;

  if (lane.title === undefined) return;
  if (lane.track) {
    pen.fillStyle = colourOf(lane.track.title);
    pen.fillRect(8, top + 5, 9, 9);
  }
  paintText(pen, lane.title, inset, top + 10, TITLES_WIDTH - inset - 6, pen.colours.ink);
  if (lane.kind === "values")
    paintText(pen, `${count(lane.low)} to ${count(lane.high)}`, inset, top + 26, TITLES_WIDTH - inset - 6, pen.colours.dim);
}

function paintTimeline(canvas, view, lanes) {
  const painters = { turns: paintTurns, slices: paintSlices, instants: paintInstants, values: paintValues };
  const pen = penFor(canvas, view.width, view.height);
  const topOf = (lane) => RULER_HEIGHT + lane.top - view.scrolled;
  const shown = lanes.filter((lane) => topOf(lane) + lane.height > RULER_HEIGHT && topOf(lane) < view.height);

  shown.forEach((lane, i) => {
    pen.fillStyle = pen.colours.line;
    if (i && lane.title !== undefined) pen.fillRect(0, topOf(lane) - 3, view.width, 0.5);
    paintGaps(pen, view, lane, topOf(lane), lane.core !== shown[i - 1]?.core);
    painters[lane.kind](pen, view, lane, topOf(lane));
  });
  if (view.chosen) paintChosen(pen, view, topOf(view.chosenLane));
  pen.fillStyle = pen.colours.card;
  pen.fillRect(0, 0, TITLES_WIDTH, view.height);
  for (const lane of shown) paintTitle(pen, lane, topOf(lane));
  paintRuler(pen, view);
}

// The whole timeline in one strip, with a frame round what is shown and a mark at each worst miss.
function paintOverview(canvas, view, timeline, misses) {
  const whole = { begin: timeline.begin, end: timeline.end, width: view.width };
  const pen = penFor(canvas, view.width, 22);
  const outermost = timeline.lanes.filter((lane) => lane.kind === (report.timeline.threads ? "slices" : "turns") && lane.title);
  const left = Math.min(xOf(whole, view.begin), view.width - 4);

  paintText(pen, "overview", 8, 11, TITLES_WIDTH, pen.colours.dim);
  for (const lane of outermost.slice(0, OVERVIEW_LANES)) {
    pen.globalAlpha = 0.55;
    eachInView(whole, lane.items, (item, x, width) => {
      pen.fillStyle = colourOf(item.track.title);
      pen.fillRect(x, 6, width, 10);
    });
    pen.globalAlpha = 1;
    paintGaps(pen, whole, { core: lane.core, height: 10 }, 6, false);
  }
  pen.fillStyle = pen.colours.bad;
  for (const slice of misses) pen.fillRect(xOf(whole, slice.end) - 2, 3, 3, 16);
  pen.strokeStyle = pen.colours.ink;
  pen.strokeRect(left + 0.5, 1.5, Math.max(xOf(whole, view.end) - left - 1, 3), 19);
}
