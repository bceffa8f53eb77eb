// The flame graph, of an event's counts or of samples. In a diff, colour shows the change.

const FLAME_ROW = 24;
const NARROWEST = 0.001; // of the graph's width
const NARROWEST_NAMED = 0.02;

const sprout = (name, parent) => ({ name, parent, children: new Map() });

function childOf(node, name, key = name) {
  if (!node.children.has(key)) node.children.set(key, sprout(name, node));
  return node.children.get(key);
}

// A node that is a region has it as `region`, and that of the old log as `before`.
function treeOfRegions() {
  const root = sprout("all", null);
  const stacked = (log) => log?.regions.filter((region) => region.context.kind !== "spans") ?? [];
  const several = new Set([...stacked(report), ...stacked(old)].map(({ context }) => context.kind + context.label)).size > 1;

  for (const [log, role] of [[report, "region"], [old, "before"]]) {
    for (const region of stacked(log)) {
      const { kind, label } = region.context;

      if (region.parent) region.node = childOf(region.parent.node, region.name);
      else region.node = pathOf(region).reduce((node, name) => childOf(node, name), several ? childOf(root, label, kind + label) : root);
      region.node[role] = region;
    }
  }
  return root;
}

// The regions that were open, then the function, then the line.
function treeOfSamples({ addresses, flags }) {
  const root = sprout("all", null);
  const several = new Set(addresses.map((at) => at.context_kind + at.context)).size > 1;

  for (const { path, context, context_kind, file, line, samples, ...at } of addresses) {
    const frames = path.at(-1) === at.function ? [...path] : [...path, at.function];
    const trunk = several ? childOf(root, `[${context}]`, context_kind + context) : root;

    if (file) frames.push(`${file.split("/").at(-1)}:${line}`);
    const leaf = frames.reduce((node, name) => childOf(node, name), trunk);
    Object.assign(leaf, { samples: (leaf.samples ?? 0) + samples, flags });
  }
  return root;
}

// A source is what the chooser offers: a `name`, a `tree`, and for counts the `measure`.
function flameSources() {
  const tree = treeOfRegions();
  const sampled = (old ? [] : report.sampling ?? []).map((sampling) => ({
    name: `samples of ${sampling.event}${sampling.cpu === report.cpu ? "" : " on " + sampling.cpu}`,
    tree: treeOfSamples(sampling),
  }));

  return [...sampled, ...(tree.children.size ? report.events : []).map((measure) => ({ name: measure.name, tree, measure }))];
}

// An event that took turns is scaled up to all calls, so that widths can be compared.
function weigh(node, measure) {
  const figure = measure && node.region?.figures[measure.index];

  node.self = figure?.samples ? figure.self * Math.max(1, node.region.calls / figure.samples || 1) : node.samples ?? 0;
  node.weight = node.self;
  for (const child of node.children.values()) node.weight += weigh(child, measure);
  return node.weight;
}

// The change in the mean as a fraction, or null if there is nothing to compare.
function changeOf(node, measure) {
  const was = node.before?.figures[old.events.find((each) => each.name === measure.name)?.index]?.mean ?? null;
  const is = node.region?.figures[measure.index].mean ?? null;

  return was === null || is === null ? null : is === was ? 0 : is / was - 1;
}

function flameColour(node, measure) {
  if (measure ? !node.region : !node.parent) return "hsl(30 8% 80%)";
  if (old) {
    const by = changeOf(node, measure);
    if (by === null) return "hsl(50 80% 72%)";
    const strength = Math.min(1, Math.sqrt(Math.abs(by) * 2));
    return `hsl(${by > 0 ? 5 : 212} ${85 * Math.min(1, 4 * strength)}% ${88 - 24 * strength}%)`;
  }
  let hash = 0;
  for (const character of node.name) hash = (hash * 31 + character.codePointAt(0)) % 9973;
  return `hsl(${18 + (hash % 30)} 85% ${66 + (hash % 11)}%)`;
}

const flagsOfNode = (node, measure) => (measure ? node.region?.figures[measure.index].flags : node.flags) ?? [];

function describeNode(node, { name, tree, measure }) {
  const figure = measure && node.region?.figures[measure.index];
  const by = old ? changeOf(node, measure) : null;
  const parts = [tree.weight ? `${node.name}: ${count(node.weight)} ${name}` : `No ${name} to show`];

  if (tree.weight) parts.push(`${percent(node.weight / tree.weight)} of the graph`);
  if (figure) parts.push(`self ${count(figure.samples ? node.self : null)}`, plural(node.region.calls, "call"));
  if (figure?.samples < node.region?.calls) parts.push(`estimated from ${count(figure.samples)} of them`);
  if (by === Infinity) parts.push("up from 0");
  else if (by !== null) parts.push(`${by > 0 ? "+" : ""}${percent(by)} a call`);
  return parts.concat(flagsOfNode(node, measure)).join(", ");
}

function drawFlameGraph(sources) {
  const section = addSection("graph", "Flame graph");
  const controls = add(section, "div", { className: "controls" });
  const chooser = add(controls, "select", { ariaLabel: "Event" });
  const graph = add(section, "div", { id: "flame" });
  const detail = add(section, "p", { className: "caption" });
  let source, focus, deepest;

  function addBox(node, depth, left, width) {
    const button = addButton(graph, node.name, () => draw(node));

    button.title = describeNode(node, source);
    button.classList.toggle("flagged", flagsOfNode(node, source.measure).length > 0);
    button.classList.toggle("narrow", width < NARROWEST_NAMED);
    Object.assign(button.style, {
      top: depth * FLAME_ROW + "px",
      left: 100 * left + "%",
      width: 100 * width + "%",
      backgroundColor: flameColour(node, source.measure),
    });
    button.onmouseenter = button.onfocus = () => (detail.textContent = button.title);
    deepest = Math.max(deepest, depth);
  }

  function addBranch(node, depth, left) {
    for (const child of node.children.values()) {
      const width = child.weight / focus.weight || 0;

      if (width >= NARROWEST) {
        addBox(child, depth, left, width);
        addBranch(child, depth + 1, left);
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
    trunk.forEach((each, depth) => addBox(each, depth, 0, 1));
    addBranch(focus, trunk.length, 0);
    graph.style.height = (deepest + 1) * FLAME_ROW + "px";
    detail.textContent = describeNode(focus, source);
  }

  for (const { name } of sources) add(chooser, "option", { textContent: name, value: name });
  chooser.selectedIndex = sources.findIndex(({ measure }) => !measure || measure === report.firstEvent);
  chooser.onchange = () => {
    const before = source?.tree;

    source = sources[chooser.selectedIndex];
    weigh(source.tree, source.measure);
    draw(source.tree === before ? focus : source.tree);
  };
  addText(controls, "span", (old ? "Red rose, blue fell, yellow is new. " : "") + "Click a box to zoom.", "dim");
  chooser.onchange();
}
