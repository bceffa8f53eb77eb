// Tables that are already in the page: thousands separators, and sorting by a click.

function makeSorter(heading, sort) {
  heading.tabIndex = 0;
  heading.onclick = sort;
  heading.onkeydown = (event) => event.key === "Enter" && sort();
}

function keyOfCell(cell) {
  const scales = { us: 1e3, ms: 1e6, s: 1e9 };
  const [digits, unit] = cell.textContent.replaceAll(",", "").replace("<0.1", "0.01").split(" ");
  const value = parseFloat(digits) * (scales[unit] ?? 1);

  return cell.className === "text" ? cell.textContent : isNaN(value) ? null : value;
}

function sortRows(heading) {
  const body = heading.closest("table").tBodies[0];
  const rising = heading.ariaSort ? heading.ariaSort === "descending" : heading.className === "text";
  const rows = [...body.rows].map((row) => [keyOfCell(row.cells[heading.cellIndex]), row]);

  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = rising ? "ascending" : "descending";
  rows.sort(([a], [b]) => compareKeys(a, b, rising));
  body.replaceChildren();
  for (const [, row] of rows) body.append(row);
}

function dressTable(table) {
  const panel = Object.assign(document.createElement("div"), { className: "panel wide" });

  table.replaceWith(panel);
  for (const cell of table.querySelectorAll("td:not(.text)"))
    cell.textContent = cell.textContent.replace(/(?<![.\d])\d{4,}/g, count);
  for (const heading of table.querySelectorAll("th")) makeSorter(heading, () => sortRows(heading));
  panel.append(table);
}
