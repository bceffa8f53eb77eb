// Elements, and figures in words. The files of this folder are joined into one script, in the order
// that tool/CMakeLists.txt gives. Names reach the page only as text nodes and titles.
"use strict";

const UNKNOWN = "–";
const TIME_UNITS = [["s", 1e9], ["ms", 1e6], ["µs", 1e3], ["ns", 1]];
const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const significant = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const addText = (parent, tag, textContent, className = "") => add(parent, tag, { textContent, className });
const addButton = (parent, textContent, onclick) => add(parent, "button", { textContent, onclick });

function addSection(id, title) {
  const section = add(document.querySelector("main"), "section", { id });

  addText(section, "h2", title);
  return section;
}

function addFlags(parent, flags) {
  for (const flag of flags) {
    parent.append(" ");
    addText(parent, "span", flag, "flag");
  }
}

// A bar that fills this fraction of its frame. If that is not known, there is no frame either.
function addBar(parent, fraction, colour = "") {
  const frame = add(parent, "span", { className: fraction === null ? "" : "bar" });

  if (fraction) Object.assign(add(frame, "i").style, { width: 100 * Math.min(1, fraction) + "%", background: colour });
}

// Each of these takes null for a figure that is not known. A count too large for a number is text.

function count(value) {
  if (value === null) return UNKNOWN;
  if (typeof value === "string") return grouped.format(BigInt(value));
  return (Math.abs(value) < 1 ? significant : grouped).format(value);
}

function percent(fraction) {
  if (fraction === null) return UNKNOWN;
  return fraction > 0 && fraction < 0.0005 ? "<0.1%" : (100 * fraction).toFixed(1) + "%";
}

const timeUnit = (ns) => TIME_UNITS.find(([, size]) => ns >= size) ?? TIME_UNITS.at(-1);

function time(ns) {
  if (ns === null) return UNKNOWN;
  const [unit, size] = timeUnit(Number(ns));
  const value = Number(ns) / size;

  return `${size === 1 || value >= 1000 ? count(value) : value.toPrecision(value < 999.5 ? 3 : 4)} ${unit}`;
}

// A point on an axis, with the digits that tell it from one that is `step` away.
function timeOnAxis(ns, step, largest = ns) {
  const [unit, size] = timeUnit(largest);
  const digits = Math.max(0, Math.ceil(Math.log10(size / step) - 1e-9));

  return `${(ns / size).toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits })} ${unit}`;
}

const mean = (value) => count(value >= 100 ? Math.round(value) : value);
const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

// Whole multiples of 1, 2 or 5 times a power of ten: at most about `most` of them.
function ticksBetween(low, high, most) {
  const rough = Math.max(1, (high - low) / most);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step) * step;
  const length = Math.max(0, Math.floor((high - first) / step) + 1);

  return { step, ticks: Array.from({ length }, (_, i) => first + i * step) };
}

// A task or handler has one colour all over the page. Red is kept for misses.
const HUES = [212, 152, 38, 272, 186, 322, 84, 238, 22];
const huesGiven = new Map();

function hueOf(owner) {
  if (!huesGiven.has(owner)) huesGiven.set(owner, HUES[huesGiven.size % HUES.length]);
  return huesGiven.get(owner);
}

const colourOf = (owner, lightness = 62) => `hsl(${hueOf(owner)} 62% ${lightness}%)`;
const ownerOf = ({ kind, name }) => (kind === "task" && name === "main" ? name : `${kind} ${name}`);

// For sorting: what is not known comes last, in either direction.
function compareKeys(a, b, rising) {
  if (a === null || b === null) return (a === null) - (b === null);
  return ((a > b) - (a < b)) * (rising ? 1 : -1);
}
