// The report's data, and the page's address. Report text only ever becomes text nodes.

const byId = (id) => document.getElementById(id);
const [matrix, filters, panel] = ["matrix", "filters", "panel"].map(byId);
const data = unpacked(JSON.parse(byId("data").textContent));
const { isComparison, verdicts = [], tiers = [], loops = [], causes = [], rows = [] } = data;

// Each text is stored once, and named by its number.
function unpacked({ value, texts }) {
  const unpack = (item) => {
    if (typeof item === "number") return texts[item];
    if (Array.isArray(item)) return item.map(unpack);
    if (!item || item === true) return item;
    return Object.fromEntries(Object.entries(item).map(([key, part]) => [key, unpack(part)]));
  };
  return unpack(value);
}

let traffic; // by row and by column; unzipped when it is first wanted

function allTraffic() {
  const unzip = () => {
    const bytes = Uint8Array.from(atob(byId("traffic").textContent), (c) => c.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).json().then(unpacked);
  };
  return (traffic ??= unzip());
}

loops.forEach((loop, column) => {
  const cells = rows.map((row) => row.cells[column]).filter(Boolean);
  const judged = cells.filter(({ verdict }) => ["pass", "refused", "fail"].includes(verdict));
  Object.assign(loop, { column, cells, judged, name: loop.name ?? `loop ${column + 1}` });
});

function causeOf(loop, id) {
  return loop.causes?.find((cause) => cause.id === id);
}

function rowsOfCause(loop, id) {
  return rows.filter((row) => row.cells[loop.column]?.cause === id);
}

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

// A remedy marks its code with backticks.
function prose(text) {
  const piece = (part, at) => (at % 2 ? element("code", {}, part) : part);
  return text && element("span", {}, text.split(/`([^`]+)`/).map(piece));
}

function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

// All that the reader has chosen is in the address, after the `#`, which also works from a file.
// Beside the filters it holds the `view`, and the open cell: a `case` or a cause (`open`), `of` a loop.

const VIEWS = isComparison
  ? { cases: "Changes", causes: "Causes", totals: "Totals" }
  : { causes: "Causes", cases: "Cases", totals: "Totals" };
const CLOSED = { of: "", open: "", case: "" };
let state = {};

function address(fields) {
  const set = Object.entries({ view: state.view, ...fields }).filter(([, value]) => value);
  return `#${String(new URLSearchParams(set)).replaceAll("%2F", "/")}`;
}

function link(fields, ...children) {
  return element("a", { href: address(fields) }, ...children);
}

function go(changes, { replace = false } = {}) {
  const next = address({ ...state, ...changes });
  if (next !== address(state))
    history[replace ? "replaceState" : "pushState"](replace ? "seen" : null, "", next);
  draw();
}
