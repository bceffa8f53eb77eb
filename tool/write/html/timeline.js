// The timeline's section: what is in view, what is chosen, and the words for it.

const TALLEST_TIMELINE = 560;
const SHORTEST_VIEW = 10; // nanoseconds
const WORST_LISTED = 200;
const TIMELINE_HELP =
  "Drag to pan. To zoom, pinch, or click and then turn the wheel. A call is pale while its task waits, and hatched if it is " +
  "flagged or not whole. Keys: + and − zoom, ← and → pan, ↑ and ↓ change row, comma and full stop step through calls, " +
  "F zooms to the call, 0 shows all.";

const lengthInWords = (length) => (report.timeline.timed ? time(length) : plural(length, "count"));
const instantInWords = (at, step) => (report.timeline.timed ? timeOnAxis(at, step) : count(Math.round(at)));

function wordsForSlice(slice) {
  const { worst, deadline } = slice.worstOf ?? {};
  const words = slice.counts.map(
    (value, slot) => `${count(value)} ${report.timeline.counted[slice.pass + "." + slot] ?? "of an event whose name is lost"}`,
  );

  if (worst) words.push(`call ${count(worst.call)}, the worst${deadline?.misses ? " miss" : ""}: ${worstInWords(worst)} elapsed`);
  if (slice.state & SLICE.NO_BEGIN) words.push("it began earlier");
  if (slice.state & SLICE.NO_END) words.push(slice.state & SLICE.OPEN ? "it had not ended" : "its end was not recorded", "no counts");
  if (slice.state & SLICE.RECURSIVE) words.push("its counts are also in a call further out");
  return words;
}

function describeItem(line, item) {
  const length = item.end - item.begin;
  const isNote = item.value !== undefined;
  const at = instantInWords(item.begin, Math.max(1, isNote ? item.begin / 1e6 : length / 100));
  const atLeast = item.state & (SLICE.NO_BEGIN | SLICE.NO_END) ? "at least " : "";
  const words = [isNote ? `at ${at}` : `${atLeast}${lengthInWords(length)} from ${at}`];

  line.replaceChildren();
  if (item.lost !== undefined) {
    addText(line, "strong", `${plural(item.lost, "event")} lost`);
    if (!length) words[0] = `at the edge of what was kept, ${at}`;
  } else if (item.counts || isNote) {
    addText(line, "strong", item.name + (isNote && item.value !== null ? " = " + count(item.value) : ""));
    words.unshift(`in ${item.track.title}`);
  } else {
    addText(line, "strong", item.track.title);
    words.unshift("had the CPU");
  }
  line.append(" · " + words.concat(item.counts ? wordsForSlice(item) : []).join(" · "));
  addFlags(line, item.flags ?? []);
}

// The item at an instant, or else one within `slack` of it.
function itemNear(items, instant, slack) {
  const at = firstFrom(items, instant);
  const distance = (item) => (item ? Math.max(item.begin - instant, instant - item.end, 0) : Infinity);
  const nearest = distance(items[at]) <= distance(items[at - 1]) ? items[at] : items[at - 1];

  return distance(nearest) <= slack ? nearest : undefined;
}

function timelineActions(timeline, view, scroller, detail, paint) {
  const show = (begin, end) => {
    const length = Math.min(Math.max(end - begin, SHORTEST_VIEW, end / 1e13), timeline.end - timeline.begin);

    view.begin = Math.max(timeline.begin, Math.min((begin + end - length) / 2, timeline.end - length));
    view.end = view.begin + length;
    paint();
  };
  const tell = (item) => (item ? describeItem(detail, item) : (detail.textContent = "Point at a call to see its counts."));
  const find = (x, y) => {
    const height = y - RULER_HEIGHT + view.scrolled;
    const lane = x >= TITLES_WIDTH && y >= RULER_HEIGHT && timeline.lanes.find((each) => height < each.top + each.height);
    const [instant, slack] = [instantAt(view, x), instantAt(view, x + 4) - instantAt(view, x)];

    return lane ? [itemNear(lane.items, instant, slack) ?? itemNear(lane.core.gaps, instant, slack), lane] : [];
  };
  const choose = (item, lane) => {
    Object.assign(view, { chosen: item, chosenLane: lane });
    tell(item);
    paint();
  };
  const reveal = (item, lane) => {
    if (!item) return;
    const [length, lowest] = [view.end - view.begin, lane.top + 2 * lane.height + RULER_HEIGHT - view.height];

    choose(item, lane);
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), lane.top - LANE_GAP);
    if (item.end < view.begin || item.begin > view.end) show(item.begin - length / 2, item.begin + length / 2);
  };
  const middle = () => (view.chosen ? view.chosen.begin + view.chosen.end : view.begin + view.end) / 2;

  return {
    show,
    reveal,
    fit: () => show(timeline.begin, timeline.end),
    point: (x, y) => tell(find(x, y)[0] ?? view.chosen),
    choose: (x, y) => choose(...find(x, y)),
    scroll: (dy) => (scroller.scrollTop += dy),
    pan: (dx) => show(instantAt(view, TITLES_WIDTH - dx), instantAt(view, view.width - dx)),
    zoom(factor, x = (TITLES_WIDTH + view.width) / 2) {
      const still = instantAt(view, x);

      factor = Math.min(factor, Math.max(1, (view.end - view.begin) / SHORTEST_VIEW));
      show(still - (still - view.begin) / factor, still + (view.end - still) / factor);
    },
    frame() {
      const { begin, end } = view.chosen ?? {};

      if (end > begin) show(begin - (end - begin) * 0.3, end + (end - begin) * 0.3);
    },
    step(direction) {
      const items = view.chosenLane?.items ?? [];

      if (!view.chosen) this.climb(1);
      else reveal(items[items.indexOf(view.chosen) + direction], view.chosenLane);
    },
    climb(direction) {
      const lanes = timeline.lanes.filter((lane) => lane.items.length);
      const lane = lanes[view.chosen ? lanes.indexOf(view.chosenLane) + direction : 0];

      if (lane) reveal(itemNear(lane.items, middle(), Infinity), lane);
    },
  };
}

// Gives each region whose worst call is in the timeline a `showWorst`. Returns them, misses first.
function addWorstCalls(controls, section, timeline, actions) {
  const regions = report.regions.filter((region) => region.worstSlice);
  const laneOf = (slice) => timeline.lanes.find((lane) => lane.track === slice.track && lane.items.includes(slice));
  const lateness = ({ worst, deadline }) => worst.elapsed_ns - (deadline?.misses ? deadline.limit_ns : 0);
  const rank = ({ deadline }) => (deadline?.misses ? 0 : deadline ? 1 : 2);

  for (const region of regions) {
    region.frameWorst = () => {
      actions.reveal(region.worstSlice, laneOf(region.worstSlice));
      actions.frame();
    };
    region.showWorst = () => {
      region.frameWorst();
      section.scrollIntoView({ block: "nearest" });
      section.querySelector("#lanes").focus({ preventScroll: true });
    };
  }
  regions.sort((a, b) => rank(a) - rank(b) || lateness(b) - lateness(a));
  if (!regions.length) return regions;

  const menu = add(controls, "details");
  addText(menu, "summary", "Go to a worst call");
  const entries = add(menu, "div");
  for (const region of regions.slice(0, WORST_LISTED))
    addButton(entries, `${placeOf(region)}: ${worstInWords(region.worst)}`, () => {
      menu.open = false;
      region.showWorst();
    });
  return regions;
}

function addTimelineNotes(section, timeline) {
  const { events, lost, timed, threads, cut } = report.timeline;
  const absent = report.regions.filter((region) => region.deadline?.misses && !region.worstSlice);
  const step = Math.max(1, (timeline.end - timeline.begin) / 100);
  const notice = (words) => addText(section, "p", words, "notice");

  addText(
    section,
    "p",
    plural(events, "event") + (lost ? `, and ${count(lost)} more that were overwritten or lost.` : ".") +
      ` Lengths here include the marks. Counts${threads ? "" : " and elapsed times"} have a call's own marks taken out.`,
    "caption",
  );
  if (cut)
    notice(
      `That is too many for one page, which has only those from ${instantInWords(timeline.begin, step)} to ` +
        `${instantInWords(timeline.end, step)}. Use --format perfetto for all of them.`,
    );
  if (!timed) notice("The clock's rate is not known, so the axis is in counts. Call cyclet_set_clock or cyclet_use_timer.");
  if (absent.length) notice(`The worst call of ${absent.slice(0, 5).map(placeOf).join(", ")} is not in this timeline.`);
}

function drawTimeline() {
  const timeline = readTimeline(report.timeline);
  const section = addSection("timeline", "Timeline");

  addTimelineNotes(section, timeline);
  if (!timeline.lanes.length) return;

  const controls = add(section, "div", { className: "controls" });
  const panel = add(section, "div", { className: "panel" });
  const overview = add(panel, "canvas", { id: "overview" });
  const scroller = add(panel, "div", { id: "scroller" });
  const sheet = add(scroller, "div");
  const canvas = add(sheet, "canvas", { id: "lanes", tabIndex: 0, role: "application", ariaLabel: "Timeline. " + TIMELINE_HELP });
  const detail = add(panel, "p", { id: "chosen", ariaLive: "polite" });
  const range = document.createElement("output");
  const view = { begin: timeline.begin, end: timeline.end, height: Math.min(RULER_HEIGHT + timeline.height, TALLEST_TIMELINE) };
  let misses = [];

  const paint = () => {
    const step = Math.max(1, (view.end - view.begin) / 100);

    Object.assign(view, { width: Math.max(scroller.clientWidth, 2 * TITLES_WIDTH), scrolled: scroller.scrollTop });
    range.textContent = `${instantInWords(view.begin, step)} to ${instantInWords(view.end, step)}`;
    overview.style.width = view.width + "px";
    paintTimeline(canvas, view, timeline.lanes);
    paintOverview(overview, view, timeline, misses);
  };
  const actions = timelineActions(timeline, view, scroller, detail, paint);
  const [first, ...others] = addWorstCalls(controls, section, timeline, actions);

  misses = [first, ...others].filter((region) => region?.deadline?.misses).map((region) => region.worstSlice);
  addButton(controls, "+", () => actions.zoom(2)).ariaLabel = "Zoom in";
  addButton(controls, "−", () => actions.zoom(1 / 2)).ariaLabel = "Zoom out";
  addButton(controls, "Show all", actions.fit);
  controls.append(range);
  addText(section, "p", TIMELINE_HELP, "caption");
  sheet.style.height = RULER_HEIGHT + timeline.height + "px";
  scroller.style.height = view.height + "px";

  listenToPointers(canvas, actions);
  listenToKeys(canvas, actions);
  overview.onpointerdown = overview.onpointermove = (event) => {
    const instant = instantAt({ ...timeline, width: view.width }, event.clientX - overview.getBoundingClientRect().left);

    if (event.buttons) actions.show(instant - (view.end - view.begin) / 2, instant + (view.end - view.begin) / 2);
  };
  scroller.onscroll = matchMedia("(prefers-color-scheme: dark)").onchange = paint;
  new ResizeObserver(paint).observe(scroller);
  actions.choose(-1, -1);
  if (misses.length) first.frameWorst();
}
