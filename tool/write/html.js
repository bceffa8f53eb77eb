// Draws the flame graph and the histograms, and makes the tables sortable. Names reach the page
// only as text nodes and titles.
"use strict";

const ROW = 24;
const NARROWEST = 0.001; // of the graph's width
const load = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");
const report = load("report");
const old = load("old");
const titleOf = ({ event, cpu }) => `samples of ${event}${cpu === report.cpu ? "" : " on " + cpu}`;
const samplings = new Map((old ? [] : report.sampling ?? []).map((each) => [titleOf(each), each]));
const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
const percent = (fraction) => (100 * fraction).toFixed(1) + "%";

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function plant(regions) {
  const sprout = (name, parent) => ({ name, parent, children: new Map() });
  const root = sprout("all", null);
  const context = (region) => `[${region.cpu ? region.cpu + ": " : ""}${region.context}]`;
  const stacked = regions.filter((region) => region.context_kind !== "spans");
  const several = new Set(stacked.map(context)).size > 1;
  const before = new Map();
  const place = (region) => JSON.stringify([region.context_kind, region.context, region.path]);

  for (const region of old?.regions ?? []) before.set(place(region), region);
  for (const region of stacked) {
    let node = root;
    const step = (key, name) => {
      if (!node.children.has(key)) node.children.set(key, sprout(name, node));
      node = node.children.get(key);
    };
    if (several) step(region.context_kind + context(region), context(region));
    for (const name of region.path) step(name, name);
    node.region = region;
    node.before = before.get(place(region));
  }
  return root;
}

// Samples as regions: those that were open, then the function, then the line.
function sampled(sampling, title) {
  const regions = new Map();

  for (const { path, context, context_kind, file, line, samples, ...at } of sampling.addresses) {
    const frames = path.at(-1) === at.function ? [...path] : [...path, at.function];
    if (file) frames.push(`${file.split("/").at(-1)}:${line}`);
    const key = JSON.stringify([context_kind, context, frames]);
    const events = { [title]: { samples: 1, self: 0, flags: sampling.flags } };

    if (!regions.has(key)) regions.set(key, { path: frames, context, context_kind, events });
    regions.get(key).events[title].self += samples;
  }
  return [...regions.values()];
}

// An event that took turns is scaled up to all calls, so that widths can be compared.
function weigh(node, event) {
  const figure = node.region?.events[event];

  node.self = figure?.samples ? figure.self * Math.max(1, node.region.calls / figure.samples || 1) : 0;
  node.weight = node.self;
  for (const child of node.children.values()) node.weight += weigh(child, event);
  return node.weight;
}

// The change in the mean as a fraction, or null if there is nothing to compare.
function change(node, event) {
  const was = node.before?.events[event]?.mean ?? null;
  const is = node.region?.events[event].mean ?? null;

  return was === null || is === null ? null : is === was ? 0 : is / was - 1;
}

function colour(node, event) {
  if (!node.region && !(node.parent && samplings.has(event))) return "hsl(30 8% 80%)";
  if (old) {
    const by = change(node, event);
    if (by === null) return "hsl(50 80% 72%)";
    const strength = Math.min(1, Math.sqrt(Math.abs(by) * 2));
    return `hsl(${by > 0 ? 5 : 212} ${85 * Math.min(1, 4 * strength)}% ${88 - 24 * strength}%)`;
  }
  let hash = 0;
  for (const character of node.name) hash = (hash * 31 + character.codePointAt(0)) % 9973;
  return `hsl(${14 + (hash % 36)} 90% ${64 + (hash % 11)}%)`;
}

function describe(node, event, root) {
  const parts = [`${node.name}: ${number(node.weight)} ${event}`];
  const figure = node.region?.events[event];
  const by = old ? change(node, event) : null;

  if (root.weight) parts.push(percent(node.weight / root.weight));
  if (figure && !samplings.has(event))
    parts.push(`self ${number(node.self)}`, `${node.region.calls ?? "?"} calls`);
  if (figure?.samples < node.region?.calls) parts.push(`estimated from ${figure.samples} of them`);
  if (by === Infinity) parts.push("up from 0");
  else if (by !== null) parts.push(`${by > 0 ? "+" : ""}${percent(by)} a call`);
  return parts.concat(figure?.flags ?? []).join(", ");
}

function flameGraph(section, events) {
  const regions = plant(report.regions);
  const trees = new Map([...samplings].map(([title, each]) => [title, plant(sampled(each, title))]));
  const controls = add(section, "div", { id: "controls" });
  const chooser = add(add(controls, "label", { textContent: "Event " }), "select");
  const graph = add(section, "div", { id: "flame" });
  const detail = add(section, "p", { id: "detail" });
  let root = regions;
  let focus = root;
  let deepest = 0;

  function box(node, depth, left, width) {
    const event = chooser.value;
    const button = add(graph, "button", { textContent: node.name });

    button.title = describe(node, event, root);
    button.classList.toggle("flagged", node.region?.events[event].flags.length > 0);
    Object.assign(button.style, {
      top: depth * ROW + "px",
      left: 100 * left + "%",
      width: 100 * width + "%",
      backgroundColor: colour(node, event),
    });
    button.onmouseenter = button.onfocus = () => (detail.textContent = button.title);
    button.onclick = () => draw(node);
    deepest = Math.max(deepest, depth);
  }

  function branch(node, depth, left) {
    for (const child of node.children.values()) {
      const width = child.weight / focus.weight || 0;

      if (width >= NARROWEST) {
        box(child, depth, left, width);
        branch(child, depth + 1, left);
      }
      left += width;
    }
  }

  function draw(node) {
    const trunk = [];

    focus = node;
    deepest = 0;
    graph.replaceChildren();
    for (; node; node = node.parent) trunk.unshift(node);
    trunk.forEach((each, depth) => box(each, depth, 0, 1));
    branch(focus, trunk.length, 0);
    graph.style.height = (deepest + 1) * ROW + "px";
    detail.textContent = describe(focus, chooser.value, root);
  }

  // Of the tables that are headed by an event, only the chosen one shows.
  chooser.onchange = () => {
    const tree = trees.get(chooser.value) ?? regions;

    if (tree !== root) focus = root = tree;
    weigh(root, chooser.value);
    draw(focus);
    for (const heading of document.querySelectorAll("body > h2"))
      if (events.includes(heading.textContent) && !old && tree === regions)
        heading.hidden = heading.nextElementSibling.hidden = heading.textContent !== chooser.value;
  };
  for (const event of [...trees.keys(), ...events])
    add(chooser, "option", { textContent: event, value: event });
  if (!trees.size)
    chooser.value = events.find((name) => report.events[name].portable === "cycles") ?? events[0];
  add(controls, "span", {
    textContent: (old ? "Red rose, blue fell, yellow is new. " : "") + "Click a region to zoom.",
  });
  chooser.onchange();
}

function histogram(parent, now) {
  const then = old?.histograms.find((it) => it.region === now.region && it.event === now.event);
  const all = [...now.bins, ...(then?.bins ?? [])];
  const low = Math.min(...all.map((bin) => bin.low));
  const high = Math.max(...all.map((bin) => bin.high));
  const figure = add(parent, "figure");
  const words = [`${now.event} of ${now.region}`, now.cpu, ...now.flags, then && "old in blue"];

  add(figure, "figcaption", { textContent: words.filter(Boolean).join(", ") });
  const bars = add(figure, "div", { className: "bars" });
  for (const [bins, className] of [[now.bins, ""], [then?.bins ?? [], "old"]]) {
    const tallest = Math.max(...bins.map((bin) => bin.calls));

    for (const bin of bins) {
      const range = number(bin.low) + (bin.high > bin.low ? " to " + number(bin.high) : "");

      Object.assign(add(bars, "div", { className, title: `${range}: ${bin.calls} calls` }).style, {
        left: percent((bin.low - low) / (high - low + 1)),
        width: percent((bin.high - bin.low + 1) / (high - low + 1)),
        height: percent(bin.calls / tallest),
      });
    }
  }
  const axis = add(figure, "div", { className: "axis" });
  for (const end of [low, high]) add(axis, "span", { textContent: number(end) });
}

function sortKey(cell) {
  const scales = { us: 1e3, ms: 1e6, s: 1e9 };
  const [digits, unit] = cell.textContent.split(" ");
  const value = parseFloat(digits) * (scales[unit] ?? 1);

  return cell.className === "text" ? cell.textContent : isNaN(value) ? -Infinity : value;
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const was = heading.getAttribute("aria-sort");
  const rising = was ? was === "descending" : heading.className === "text";
  const rows = [...body.rows].map((row) => [sortKey(row.cells[heading.cellIndex]), row]);

  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  rows.sort(([a], [b]) => ((a > b) - (a < b)) * (rising ? 1 : -1));
  body.replaceChildren();
  for (const [, row] of rows) body.append(row);
}

const counted = Object.keys(report.events).filter(
  (name) => !report.events[name].flags.includes("unavailable"),
);
if ((counted.length && report.regions.length) || samplings.size) {
  const section = document.createElement("section");

  document.body.insertBefore(section, document.querySelector("h2"));
  flameGraph(section, report.regions.length ? counted : []);
}

const filled = report.histograms.filter((each) => each.bins.length);
if (filled.length) {
  const section = add(document.body, "section");

  add(section, "h2", { textContent: "Histograms" });
  const figures = add(section, "div", { id: "histograms" });
  for (const each of filled) histogram(figures, each);
}

for (const heading of document.querySelectorAll("th")) {
  heading.tabIndex = 0;
  heading.onclick = () => sortBy(heading);
  heading.onkeydown = (event) => event.key === "Enter" && sortBy(heading);
}
