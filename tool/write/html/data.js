// Reads what html_data.c wrote. `report` is the log, and `old` is the one before it in a diff.

function readFigure([flags, samples, outermost, total, self, min, max, share = null, selfShare = null]) {
  return { flags, samples, total, self, min, max, share, selfShare, mean: outermost ? total / outermost : null };
}

function readReport(id) {
  const data = JSON.parse(document.getElementById(id)?.textContent ?? "null");
  const innermost = []; // the last region at each indent

  if (!data) return null;
  data.regions = data.regions.map(([name, indent, context, calls, figures, ratios, rest]) => {
    const parent = indent ? innermost[indent - 1] : null;
    const region = { name, indent, parent, calls, ratios, context: data.contexts[context], ...rest };

    region.figures = figures.map(readFigure);
    region.worst ??= region.deadline?.worst;
    return (innermost[indent] = region);
  });
  data.measures.forEach((measure, index) => (measure.index = index));
  data.events = data.measures.filter((measure) => measure.kind === "event");
  data.firstEvent = data.events.find((measure) => measure.first) ?? data.events[0];
  return data;
}

function pathOf(region) {
  const path = [];

  for (; region.parent; region = region.parent) path.push(region.name);
  return [...(region.path ?? [region.name]), ...path.reverse()];
}

// As "[audio] frame/fft".
function placeOf(region) {
  region.place ??= (region.context.plain ? "" : region.context.label + " ") + pathOf(region).join("/");
  return region.place;
}

const report = readReport("report");
const old = readReport("old");
