// The cards under the answers: deadlines, load and the costliest regions.

const CARD_ROWS = 6;
const ANSWERS_SHOWN = 3;

function addCard(cards, title, caption) {
  const card = add(cards, "div", { className: "card" });

  addText(card, "h3", title);
  addText(card, "p", caption, "caption");
  return card;
}

function addShare(list, name, share, flags, colour) {
  const label = add(list, "span", { className: "name" });

  add(add(label, "span", { title: name }), "bdi", { textContent: name, dir: "ltr" });
  addFlags(label, flags);
  addBar(list, share, colour);
  addText(list, "span", percent(share), "figure");
}

const colourOfLoad = (load) => (load.kind === "hidden" ? "var(--grey)" : colourOf(ownerOf(load)));
const nameOfLoad = (load) => (load.kind === "hidden" ? "marks and pauses" : ownerOf(load));

// The worst call as one bar: its own time, then that of those who ran instead.
function addWorstCall(parent, { worst, deadline }) {
  const parts = [["its own", worst.own_ns ?? 0, "var(--own)"]];
  const scale = Math.max(worst.elapsed_ns, deadline.limit_ns ?? 0);
  const bar = add(parent, "div", { className: "stack" });
  const legend = add(parent, "p", { className: "legend" });

  for (const other of (worst.others ?? []).slice(0, CARD_ROWS - 2))
    parts.push([nameOfLoad(other), other.ns ?? 0, colourOfLoad(other)]);
  const rest = parts.reduce((left, [, ns]) => left - ns, worst.elapsed_ns);
  if (rest > worst.elapsed_ns / 200) parts.push([worst.own_ns === null ? "elapsed" : "other", rest, "var(--line)"]);
  for (const [name, ns, background] of parts.filter(([, ns]) => ns)) {
    const entry = add(legend, "span");

    Object.assign(add(bar, "i").style, { width: (100 * ns) / scale + "%", background });
    add(entry, "i").style.background = background;
    entry.append(`${name} ${time(ns)}`);
  }
  if (deadline.limit_ns) add(bar, "b", { title: "the deadline" }).style.left = (100 * deadline.limit_ns) / scale + "%";
}

function addDeadlines(cards) {
  const regions = report.regions.filter((region) => region.deadline);
  const usage = ({ worst, deadline }) => (worst?.elapsed_ns ?? 0) / (deadline.limit_ns ?? Infinity);

  if (!regions.length) return;
  regions.sort((a, b) => !a.deadline.misses - !b.deadline.misses || usage(b) - usage(a));
  const card = addCard(cards, "Deadlines", "The worst call; red is its deadline");
  for (const region of regions.slice(0, CARD_ROWS / 2)) {
    const { misses, limit_ns } = region.deadline;
    const line = add(card, "p", { className: "verdict" });

    add(line, "strong", { textContent: regions.length > 1 ? placeOf(region) : region.name });
    if (misses) addText(line, "span", `${count(misses)} of ${count(region.calls)} missed ${limit_ns ? time(limit_ns) : ""}`, "bad");
    else addText(line, "span", misses === null || !region.calls ? "not checked" : `met ${limit_ns ? time(limit_ns) : ""}`);
    addFlags(line, region.worst?.flags ?? []);
    if (region.worstSlice) addButton(line, `Show call ${count(region.worst.call)}`, region.showWorst);
    if (region.worst?.elapsed_ns) addWorstCall(card, region);
  }
  if (regions.length > CARD_ROWS / 2) addText(card, "p", `The table has all ${count(regions.length)}.`, "caption");
}

const titleOfLoad = (load) => (load.cpu ? load.cpu + ": " : "") + nameOfLoad(load);
const firstEventOfLoad = () => (report.load.find((load) => load.event === report.firstEvent?.name) ?? report.load[0])?.event;
const loadsOf = (event) => report.load.filter((load) => load.event === event && (load.total !== 0 || load.flags.length));

function addLoad(cards) {
  const event = firstEventOfLoad();
  const loads = loadsOf(event);

  if (!loads.length) return;
  const card = addCard(cards, "Load", `Share of all ${event} on ${report.mixed ? "each" : "the"} CPU`);
  const list = add(card, "div", { className: "shares" });
  for (const load of loads.slice(0, CARD_ROWS)) addShare(list, titleOfLoad(load), load.share, load.flags, colourOfLoad(load));
  if (loads.length > CARD_ROWS) addText(card, "p", `See Tasks for all ${count(loads.length)}.`, "caption");
}

function addCostliest(cards) {
  const event = report.firstEvent;
  const figureOf = (region) => region.figures[event.index];
  const regions = event ? report.regions.filter((region) => figureOf(region).selfShare) : [];

  if (!regions.length) return;
  regions.sort((a, b) => figureOf(b).selfShare - figureOf(a).selfShare);
  const card = addCard(cards, "Costliest regions", `Own share of all ${event.name} in regions`);
  const list = add(card, "div", { className: "shares" });
  for (const region of regions.slice(0, CARD_ROWS))
    addShare(list, placeOf(region), figureOf(region).selfShare, figureOf(region).flags);

  // With no deadline to answer for, this is the answer.
  if (document.title !== "cyclet report" || document.querySelector(".answer") || pageIsCut()) return;
  const { selfShare, flags } = figureOf(regions[0]);
  const answer = addText(
    document.body,
    "p",
    `The costliest region is ${placeOf(regions[0])}: its own code has ${percent(selfShare)} of all ${event.name} in regions, ` +
      `in ${plural(regions[0].calls, "call")}.`,
    "answer",
  );
  addFlags(answer, flags);
  document.querySelector("h1").after(answer);
}

function addHottest(cards) {
  for (const { event, cpu, samples, functions, flags } of report.sampling ?? []) {
    if (!functions.length) continue;
    const caption = `Share of ${plural(samples, "sample")} of ${event}${report.mixed ? " on " + cpu : ""}`;
    const list = add(addCard(cards, "Hottest functions", caption), "div", { className: "shares" });

    for (const hot of functions.slice(0, CARD_ROWS)) addShare(list, hot.function, hot.share, flags);
  }
}

// The latest come first. The rest must not push the summary off the screen.
function foldAnswers() {
  const rest = [...document.querySelectorAll(".answer")].slice(ANSWERS_SHOWN);
  const tally = [["bad", "missed"], ["doubt", "in doubt"], ["good", "met"]]
    .map(([tone, words]) => [rest.filter((answer) => answer.classList.contains(tone)).length, words])
    .filter(([number]) => number);
  const fold = document.createElement("details");

  if (rest.length < 2) return;
  addText(fold, "summary", "More deadlines: " + tally.map(([number, words]) => `${count(number)} ${words}`).join(", "));
  rest[0].before(fold);
  for (const answer of rest) fold.append(answer);
}

const pageIsCut = () => report.regions.length < report.all_regions;

function drawSummary() {
  const words = document.getElementById("words");

  foldAnswers();
  if (pageIsCut())
    addText(
      words,
      "p",
      `This page has only the first ${count(report.regions.length)} of ${count(report.all_regions)} regions. ` +
        "Choose others with --filter, or sum them with --flat.",
      "notice",
    );
  const cards = add(words, "div", { id: "cards" });
  addDeadlines(cards);
  addLoad(cards);
  addHottest(cards);
  addCostliest(cards);
}
