// The one table of the regions' figures, and the table of tasks.

const ROWS_AT_ONCE = 200;
const DEEPEST_INDENT = 20;

const worstInWords = (worst) => (worst.elapsed_ns === null ? plural(worst.elapsed, "count") : time(worst.elapsed_ns));
const RATIO_WORDS = { time, rate: (value) => (100 * value).toFixed(2) + "%", ratio: (value) => (value >= 1000 ? count(value) : value.toFixed(3)) };

function fillShare(cell, share, colour) {
  addBar(cell, share, colour);
  addText(cell, "span", percent(share), "percent");
}

// A column has a `title`, a `hint`, and three functions of a region: its `value`, which is null if it
// is not known and undefined if it does not apply; its own `flags`; and `fill`, if `words` will not do.

function figureColumns(measure) {
  const isTime = measure.kind === "time";
  const figureOf = (region) => region.figures[measure.index];
  const shared = isTime ? report.firstEvent : measure;
  const column = (title, hint) => ({ title, hint, words: isTime ? time : count, value: (region) => figureOf(region)[title], isFigure: true });
  const sampled = (region) => (region.calls && figureOf(region).samples !== null ? figureOf(region).samples / region.calls : null);
  const share = {
    title: "share",
    subtitle: `of all ${shared?.name} in regions`,
    hint: "The total, as a part of the sum of every region's self count on this CPU",
    value: (region) => (shared && region.context.kind !== "spans" ? region.figures[shared.index].share : undefined),
    fill: (cell, value) => fillShare(cell, value),
    isFigure: true,
  };

  return [
    { title: "calls", words: count, value: (region) => region.calls },
    { title: "sampled", hint: "The part of the calls that was counted", words: percent, value: sampled, dull: 1 },
    column("total", "With the regions inside"),
    share,
    column("self", "Without the regions inside"),
    { ...column("mean", "Of one call"), words: isTime ? time : mean },
    ...["min", "max"].map((title) => column(title, "Of one call")),
  ];
}

function ratioColumns() {
  const stalls = report.stalls.map((name) => ({ name, kind: "rate", subtitle: "of its cycles" }));

  return [...report.metrics, ...stalls]
    .map(({ name, kind, subtitle }, i) => ({
      title: name,
      subtitle,
      words: RATIO_WORDS[kind],
      value: (region) => region.ratios[i]?.[1],
      flags: (region) => region.ratios[i][0],
    }))
    .filter((column) => column.subtitle || !report.stalls.includes(column.title));
}

function elapsedColumns(measure) {
  const isTime = measure.kind === "time";
  const interrupted = report.regions.some((region) => region.elapsed?.interruptions);
  const elapsed = ({ elapsed }) => (isTime ? elapsed?.ns : elapsed?.event === measure.name ? elapsed.total : undefined);
  const flags = (region) => region.elapsed.flags;

  return [
    { title: "interrupted", subtitle: "times", words: count, value: (region) => region.elapsed?.interruptions, dull: 0 },
    { title: "elapsed", subtitle: "in all", hint: "The total, with the interruptions", words: isTime ? time : count, flags,
      value: (region) => (interrupted ? elapsed(region) : undefined) },
  ];
}

function worstColumns() {
  return [
    {
      title: "worst call",
      subtitle: "elapsed",
      value: ({ worst }) => (worst ? worst.elapsed_ns ?? worst.elapsed : undefined),
      flags: (region) => region.worst.flags,
      fill(cell, value, { worst, showWorst }) {
        if (showWorst) addButton(cell, worstInWords(worst), showWorst).className = "link";
        else cell.append(worstInWords(worst));
        if (worst.call) cell.title = `Call ${count(worst.call)}: ${time(worst.own_ns)} its own, ended at ${time(worst.ended_ns)}`;
      },
    },
    {
      title: "misses",
      hint: "Calls that missed the deadline",
      value: (region) => region.deadline?.misses,
      fill: (cell, misses) => addText(cell, "span", count(misses), misses ? "bad" : ""),
    },
  ];
}

// A column that has only its `dull` value, or does not apply, is left out.
function columnsFor(measure) {
  const tells = (column) => (region) => {
    const value = column.value(region);

    return value !== undefined && value !== column.dull && (value !== null || column.dull === undefined);
  };

  const columns = [...figureColumns(measure), ...worstColumns(), ...ratioColumns(), ...elapsedColumns(measure)];

  return columns.filter((column) => report.regions.some(tells(column)));
}

// Those with something to say, and those round them. A figure that is flagged or not known is no zero.
function regionsNotZero(measure) {
  const kept = new Set();

  for (let region of report.regions) {
    const { total, flags } = region.figures[measure.index];

    if (total === 0 && !flags.length && !region.deadline) continue;
    for (; region && !kept.has(region); region = region.parent) kept.add(region);
  }
  return report.regions.filter((region) => kept.has(region));
}

function addRegionRow(body, region, columns, measure, asTree) {
  const { flags } = region.figures[measure.index];
  const row = add(body, "tr");
  const name = add(row, "td", { className: "text name", title: placeOf(region) });

  if (asTree && region.indent && region.indent <= DEEPEST_INDENT) {
    name.style.paddingLeft = 0.7 + 1.1 * region.indent + "em";
    name.append(region.name);
  } else {
    if (!region.context.plain) addText(name, "span", region.context.label + " ", "dim");
    name.append(pathOf(region).join("/"));
  }
  addFlags(name, flags);
  for (const column of columns) {
    const value = column.value(region);
    const cell = add(row, "td");

    if (value === undefined) continue;
    if (column.fill) column.fill(cell, value, region);
    else cell.append(value === null ? UNKNOWN : column.words(value));

    const own = column.flags?.(region) ?? [];
    cell.classList.toggle("doubt", (column.isFigure ? flags : own).length > 0);
    addFlags(cell, own.filter((flag) => !flags.includes(flag)));
  }
}

function addHeading(row, { title, subtitle, hint = "" }, order, onChoice) {
  const heading = add(row, "th", { textContent: title, title: hint, ariaSort: order });

  if (subtitle) addText(heading, "small", subtitle);
  makeSorter(heading, onChoice);
  return heading;
}

function drawRegions() {
  const section = addSection("regions", "Regions");
  const controls = add(section, "div", { className: "controls" });
  const choices = add(controls, "div", { className: "choices" });
  const search = add(controls, "input", { type: "search", placeholder: "Find a region", ariaLabel: "Find a region" });
  const table = add(add(section, "div", { className: "panel wide" }), "table");
  const footer = add(section, "p", { className: "caption" });
  const state = { measure: report.firstEvent ?? report.measures[0], sortedBy: null, rising: false, zeroes: false };

  function sortBy(key) {
    state.rising = state.sortedBy === key && !state.rising;
    state.sortedBy = key;
    update();
    table.querySelector("th[aria-sort]")?.focus();
  }

  function addHeadings(columns) {
    const row = add(add(table, "thead"), "tr");
    const hint = "Click for the call tree";

    addHeading(row, { title: "region", hint }, null, () => sortBy(null)).className = "text name";
    for (const column of columns) {
      const order = column.title !== state.sortedBy ? null : state.rising ? "ascending" : "descending";

      addHeading(row, column, order, () => sortBy(column.title));
    }
  }

  function addFooter(rows, most, zeroes) {
    footer.replaceChildren();
    if (rows > most) {
      footer.append(`${count(most)} of ${count(rows)} rows. `);
      addButton(footer, "Show more", () => update(most * 4)).className = "link";
    }
    if (!rows) footer.append("No rows.");
    if (!zeroes) return;
    footer.append(` Left out, with no ${state.measure.name}: ${plural(zeroes, "region")}. `);
    addButton(footer, "Show zeroes", () => {
      state.zeroes = true;
      update();
    }).className = "link";
  }

  function update(most = ROWS_AT_ONCE) {
    const columns = columnsFor(state.measure);
    const sorting = columns.find((column) => column.title === state.sortedBy);
    const wanted = search.value.toLowerCase();
    const kept = state.zeroes ? report.regions : regionsNotZero(state.measure);
    let rows = wanted ? kept.filter((region) => placeOf(region).toLowerCase().includes(wanted)) : kept;

    if (sorting) {
      const keyOf = (value) => (value === undefined || value === null ? null : Number(value));

      rows = rows.map((region) => [keyOf(sorting.value(region)), region]);
      rows = rows.sort(([a], [b]) => compareKeys(a, b, state.rising)).map(([, region]) => region);
    }
    for (const choice of choices.children) choice.ariaPressed = choice.measure === state.measure;
    table.replaceChildren();
    addHeadings(columns);
    const body = add(table, "tbody");
    for (const region of rows.slice(0, most)) addRegionRow(body, region, columns, state.measure, !sorting && !wanted);
    addFooter(rows.length, most, report.regions.length - kept.length);
  }

  for (const measure of report.measures)
    addButton(choices, measure.name, () => {
      state.measure = measure;
      update();
    }).measure = measure;
  search.oninput = () => update();
  update();
}

function addLoadTable(parent, event) {
  const table = add(parent, "table");
  const headings = add(add(table, "thead"), "tr");
  const body = add(table, "tbody");

  addText(headings, "th", "name", "text");
  for (const title of ["runs", event, "share"]) addText(headings, "th", title);
  addText(headings.lastChild, "small", `of all ${event} on the CPU`);
  for (const load of loadsOf(event)) {
    const row = add(body, "tr", { className: load.flags.length ? "doubt" : "" });

    addFlags(addText(row, "td", titleOfLoad(load), "text"), load.flags);
    for (const words of [count(load.runs), count(load.total)]) addText(row, "td", words);
    fillShare(add(row, "td"), load.share, colourOfLoad(load));
  }
  dressTable(table);
}

function drawTasks() {
  const section = addSection("tasks", "Tasks and handlers");
  const choices = add(add(section, "div", { className: "controls" }), "div", { className: "choices" });
  const holder = add(section, "div");

  function show(event) {
    for (const choice of choices.children) choice.ariaPressed = choice.textContent === event;
    holder.replaceChildren();
    addLoadTable(holder, event);
  }

  for (const event of new Set(report.load.map((load) => load.event))) addButton(choices, event, () => show(event));
  show(firstEventOfLoad());
}
