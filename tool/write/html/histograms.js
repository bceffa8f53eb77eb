// The histograms. An axis is logarithmic where a plain one would hide most of the calls, or the few.

const CHART = { width: 520, height: 190, left: 50, right: 14, top: 26, bottom: 26 };
const LOGARITHMIC_FROM = 40; // the ratio of an axis's ends
const HISTOGRAMS_DRAWN = 200;

function addShape(parent, tag, attributes, words) {
  const shape = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));

  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  if (words !== undefined) shape.textContent = words;
  return shape;
}

// `at` gives a value's place along it, from 0 to 1.
function axisOf(low, high, logarithmic, most) {
  if (!logarithmic) return { ...ticksBetween(low, high, most), at: (value) => (value - low) / (high - low) };

  const at = (value) => Math.log(Math.max(value, low) / low) / Math.log(high / low);
  const every = Math.ceil(Math.log10(high / low) / most);
  const ticks = [];
  for (let tick = 10 ** Math.ceil(Math.log10(low)); tick <= high; tick *= 10 ** every) ticks.push(tick);
  return { ticks, at, logarithmic };
}

function deadlineOf(histogram) {
  const limits = report.regions.filter((region) => region.name === histogram.region).map((region) => region.deadline?.limit_ns);

  return histogram.event === "elapsed" && new Set(limits).size === 1 ? limits[0] : null;
}

function axesFor(bins, deadline) {
  const least = (values) => values.reduce((a, b) => Math.min(a, b));
  const most = (values) => values.reduce((a, b) => Math.max(a, b));
  const low = least([...bins.map((bin) => bin.low), deadline ?? Infinity]);
  const high = most([...bins.map((bin) => bin.high), deadline ?? 0]);
  const calls = bins.map((bin) => bin.calls);
  const margin = Math.max((high - low) / 20, high / 1e12, 1);
  const isWide = low > 0 && high / low > LOGARITHMIC_FROM;
  const isSteep = most(calls) / Math.max(1, least(calls)) > LOGARITHMIC_FROM;
  const { step } = ticksBetween(0, most(calls), 4);
  const top = isSteep ? 10 ** Math.ceil(Math.log10(most(calls))) : step * Math.max(1, Math.ceil(most(calls) / step));

  return [
    isWide ? axisOf(low / 1.3, high * 1.3, true, 5) : axisOf(Math.max(0, low - margin), high + margin, false, 5),
    axisOf(isSteep ? 0.4 : 0, top, isSteep, 4),
  ];
}

function drawHistogram(parent, now) {
  const then = old?.histograms.find((each) => each.region === now.region && each.event === now.event);
  const isTime = now.event === "elapsed";
  const words = isTime ? time : count;
  const rangeOf = ({ low, high }) => words(low) + (words(high) === words(low) ? "" : " to " + words(high));
  const deadline = deadlineOf(now);
  const [across, up] = axesFor([...now.bins, ...(then?.bins ?? [])], deadline);
  const floor = CHART.height - CHART.bottom;
  const x = (value) => CHART.left + across.at(value) * (CHART.width - CHART.left - CHART.right);
  const y = (calls) => floor - up.at(calls) * (floor - CHART.top);
  const label = (text, attributes, anchor = "middle") => addShape(chart, "text", { ...attributes, "text-anchor": anchor }, text);
  const anchorAt = (at) => (at > CHART.width - 110 ? "end" : at < CHART.left + 90 ? "start" : "middle");
  const figure = add(parent, "figure", { className: "card" });

  addFlags(addText(figure, "h3", [`${now.region}: ${isTime ? "elapsed time" : now.event}`, now.cpu].filter(Boolean).join(" on ")), now.flags);
  const percentiles = [["Median", now.p50], ["90th", now.p90], ["99th", now.p99]].filter(([, bin]) => bin);
  addText(figure, "p", percentiles.map(([name, bin]) => `${name} ${isTime ? time(bin.high) : rangeOf(bin)}`).join(" · "), "caption");
  const chart = figure.appendChild(document.getElementById("drawing").content.firstChild.cloneNode());
  chart.setAttribute("viewBox", `0 0 ${CHART.width} ${CHART.height}`);

  label("calls", { x: CHART.left - 6, y: 11 }, "end");
  for (const tick of up.ticks) {
    addShape(chart, "path", { d: `M${CHART.left} ${y(tick)}H${CHART.width - CHART.right}`, class: "grid" });
    label(tick < 1e6 ? count(tick) : tick.toExponential(), { x: CHART.left - 6, y: y(tick) + 4, class: "calls" }, "end");
  }
  for (const tick of across.ticks) {
    const text = isTime ? timeOnAxis(tick, across.step ?? tick, across.step ? across.ticks.at(-1) : tick) : count(tick);

    addShape(chart, "path", { d: `M${x(tick)} ${floor}v4`, class: "axis" });
    label(text, { x: x(tick), y: floor + 17, class: "value" }, x(tick) > CHART.width - 35 ? "end" : "middle");
  }
  for (const [bins, kind] of [[now.bins, "new"], [then?.bins ?? [], "old"]]) {
    for (const bin of bins) {
      const [width, height] = [Math.max(x(bin.high + 0.5) - x(bin.low - 0.5) - 0.5, 3), Math.max(floor - y(bin.calls), 4)];
      const late = deadline && kind === "new" && bin.low > deadline ? " late" : "";
      const bar = addShape(chart, "rect", { x: x(bin.low - 0.5), y: floor - height, width, height, class: kind + late });

      addShape(bar, "title", {}, `${rangeOf(bin)}: ${plural(bin.calls, "call")}`);
    }
  }
  addShape(chart, "path", { d: `M${CHART.left} ${floor}H${CHART.width - CHART.right}`, class: "axis" });
  if (deadline) {
    addShape(chart, "path", { d: `M${x(deadline)} 16V${floor}`, class: "deadline" });
    label(`deadline ${time(deadline)}`, { x: x(deadline), y: 11, class: "deadline" }, anchorAt(x(deadline)));
  }

  const last = now.bins.at(-1);
  const peak = { x: x((last.low + last.high) / 2), y: Math.min(y(last.calls), floor - 4) - 7, class: "outlier" };
  if (last.low > now.p90?.high) {
    label(plural(last.calls, "call"), { ...peak, y: peak.y - 15 }, anchorAt(peak.x));
    label(rangeOf(last), peak, anchorAt(peak.x));
  }

  const logarithmic = [across.logarithmic && (isTime ? "Time" : "The count"), up.logarithmic && "The number of calls"];
  const notes = logarithmic.filter(Boolean).map((what) => what + " is on a log scale.");
  addText(figure, "p", [...notes, then ? "The old log is in outline." : ""].join(" "), "caption");
}

function drawHistograms() {
  const section = addSection("histograms", "Histograms");
  const figures = add(section, "div", { className: "figures" });

  for (const histogram of report.histograms.slice(0, HISTOGRAMS_DRAWN)) {
    if (histogram.bins.length) drawHistogram(figures, histogram);
    else addFlags(addText(section, "p", `${histogram.region} has no samples of ${histogram.event}.`), histogram.flags);
  }
  if (report.histograms.length > HISTOGRAMS_DRAWN)
    addText(section, "p", `These are the first ${HISTOGRAMS_DRAWN} of ${count(report.histograms.length)}. Choose others with --filter.`, "notice");
}
