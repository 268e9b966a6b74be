// Sorts, filters and extends the tables. Each has its first rows in the page, and all as JSON.
// There a cell is a text, the number of a node, or a list of both.

const names = new Map(JSON.parse(document.getElementById("names").textContent));
const collator = new Intl.Collator(undefined, { numeric: true });
const MOST_PRINTED = 2000;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const pieces = (cell) => (Array.isArray(cell) ? cell : [cell]);
const isNode = (piece) => typeof piece === "number";
const spelled = (cell) => pieces(cell).map((piece) => (isNode(piece) ? names.get(piece) : piece)).join("");

// `total` less all of `parts`. They are decimal digits, and doubles would round them.
function remainder(total, parts) {
  const split = [total, ...parts].map((digits) => digits.split("."));
  const places = split.reduce((most, [, fraction = ""]) => Math.max(most, fraction.length), 0);
  const units = split.map(([whole, fraction = ""]) => BigInt(whole + fraction.padEnd(places, "0")));
  const left = units.reduce((sum, part) => sum - part);
  const digits = String(left < 0 ? -left : left).padStart(places + 1, "0");
  const point = digits.length - places;
  return `${left < 0 ? "-" : ""}${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, "");
}

function cellContents(kind, cell) {
  if (kind === "bar") return [element("span", { style: `width:${cell}%` })];
  if (kind === "step") return [element("a", { href: `#step-${cell}` }, cell)];
  return pieces(cell).map((piece) => {
    if (!isNode(piece)) return piece;
    const name = element("bdi", {}, names.get(piece));
    name.dataset.node = piece;
    return name;
  });
}

class Table {
  constructor(root) {
    this.root = root;
    this.viewport = root.querySelector(".rows");
    this.headings = [...root.querySelectorAll("thead th")];
    this.rows = JSON.parse(root.querySelector("script").textContent);
    this.hasNames = this.rows.some((row) => row.flat().some(isNode));
    this.matching = this.rows;
    this.nodes = null;
    this.batch = this.limit = root.querySelector("tbody").rows.length;
    this.headings.forEach((heading, column) => this.makeSortable(heading, column));
    this.more = element("button", { onclick: () => this.show(this.limit + 5 * this.batch) }, "Show more");
    root.querySelector(".extent").append(" ", this.more);
    this.more.hidden = this.limit === this.rows.length;
  }

  makeSortable(heading, column) {
    if (heading.className === "bar") return;
    // Chromium prints a real button only on a table's first page.
    const button = element("span", { role: "button", tabIndex: 0 }, ...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => this.sort(column));
    button.addEventListener("keydown", (event) => {
      if (![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      this.sort(column);
    });
  }

  sort(column) {
    const heading = this.headings[column];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    this.headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const keyed = this.rows.map((row) => {
      const text = spelled(row[column]);
      const value = heading.className === "text" ? 0 : parseFloat(text.replace("inf", "Infinity")) || 0;
      return { row, text, value };
    });
    // Numbers that one double stands for go by their digits, as names do.
    const byText = (one, other) => (one.text === other.text ? 0 : collator.compare(one.text, other.text));
    keyed.sort((one, other) => sign * (one.value - other.value || byText(one, other) * (one.value < 0 ? -1 : 1)));
    this.rows = keyed.map((entry) => entry.row);
    this.filter(this.nodes);
  }

  // Keeps the rows that name any of `nodes`, or all of them for null.
  filter(nodes) {
    this.nodes = this.hasNames ? nodes : null;
    const isMatch = (cell) => (Array.isArray(cell) ? cell.some(isMatch) : isNode(cell) && nodes.has(cell));
    this.matching = this.nodes ? this.rows.filter(isMatch) : this.rows;
    this.show(this.batch);
    this.viewport.scrollTop = 0;
  }

  show(limit) {
    this.limit = limit;
    const shown = this.matching.slice(0, limit);
    const cell = (content, column) => {
      const kind = this.headings[column].className;
      return element("td", { className: kind }, ...cellContents(kind, content));
    };
    this.root.querySelector("tbody").replaceChildren(...shown.map((row) => element("tr", {}, ...row.map(cell))));
    this.viewport.hidden = shown.length === 0;
    this.more.hidden = shown.length === this.matching.length;

    const extent = this.root.querySelector(".extent");
    const [count, all] = [this.matching.length, this.rows.length];
    const first = this.more.hidden ? "" : ` These are the first ${shown.length}.`;
    extent.firstChild.textContent = this.nodes
      ? `${count || "None"} of ${all} row${all === 1 ? "" : "s"} ${count === 1 ? "matches" : "match"}.${first}`
      : `The first ${shown.length} of ${all} rows.`;
    extent.hidden = !this.nodes && this.more.hidden;

    const rest = this.root.querySelector(".rest");
    if (rest) {
      const total = this.root.querySelector(".total td").textContent;
      rest.lastElementChild.textContent = remainder(total, shown.map((row) => row.at(-1)));
      rest.hidden = shown.length === all && !this.root.querySelector(".omission");
    }
    this.root.dispatchEvent(new Event("shown", { bubbles: true }));
  }
}

const tables = [...document.querySelectorAll(".table")].map((root) => new Table(root));
addEventListener("beforeprint", () => tables.forEach((table) => table.show(Math.max(table.limit, MOST_PRINTED))));
