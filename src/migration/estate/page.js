"use strict";

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

function sortKey(cell) {
  return cell.dataset.key ?? (cell.querySelector("summary") ?? cell).textContent;
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : heading.classList.contains("number");
  const rows = [...body.rows].map((row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));

  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  rows.sort((a, b) => collator.compare(a.key, b.key) * (descending ? -1 : 1));
  for (const { row } of rows) body.append(row);
}

function filterRows(text) {
  for (const row of document.querySelectorAll("tbody tr"))
    row.hidden = !row.textContent.toLowerCase().includes(text.toLowerCase());
}

for (const heading of document.querySelectorAll("th"))
  heading.addEventListener("click", () => sortBy(heading));
document
  .getElementById("row-filter")
  .addEventListener("input", (event) => filterRows(event.target.value));
