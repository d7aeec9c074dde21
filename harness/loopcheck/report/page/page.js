// Filters the matrix, and shows one case. Report text only ever becomes text nodes.

const FIRST_SUBJECT = 3; // cells before it: the case, its tier, its dialect
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const [matrix, filters, dialog] = ["matrix", "filters", "case"].map(byId);
const packed = JSON.parse(byId("details").textContent);
const subjects = [...matrix.querySelectorAll(".subject")].map((cell) => cell.textContent);
const rows = [...matrix.querySelectorAll("tr[data-tier]")].map(readRow);
let tabStop = null; // the matrix is one stop for Tab; the arrow keys move within it

function byId(id) {
  return document.getElementById(id);
}

function readRow(node, index) {
  const details = packed.rows[index];
  const [id, title] = [...node.cells[0].children].map((part) => part.textContent);
  const buttons = [...node.cells].slice(FIRST_SUBJECT).map((cell) => cell.firstElementChild);
  const rules = details.flatMap((cell) => cell?.findings ?? []).map(({ rule }) => unpack(rule));
  const variant = node.cells[2].textContent;
  const words = [id, title, variant, ...rules].join(" ").toLowerCase();
  return { node, id, title, variant, buttons, details, words };
}

// Each text is stored once, and named by its number.
function unpack(value) {
  if (typeof value === "number") return packed.texts[value];
  if (Array.isArray(value)) return value.map(unpack);
  return value && Object.fromEntries(Object.entries(value).map(([k, v]) => [k, unpack(v)]));
}

// Filtering

function applyFilters() {
  const { text, verdict, differs, ...facets } = Object.fromEntries(new FormData(filters));
  const words = text.toLowerCase().split(/\s+/);
  const matches = (row) =>
    words.every((word) => row.words.includes(word)) &&
    Object.entries(facets).every(([name, value]) => !value || row.node.dataset[name] === value) &&
    (!verdict || row.buttons.some((button) => button?.textContent === verdict)) &&
    (!differs || "differs" in row.node.dataset);
  for (const row of rows) row.node.hidden = !matches(row);
  for (const body of matrix.tBodies) body.hidden = !body.querySelector("[data-tier]:not([hidden])");
  const shown = shownRows();
  shown.forEach(({ node, id }, index) => {
    const above = shown[index - 1];
    node.classList.toggle("same-case", above?.id === id && above.node.parentNode === node.parentNode);
  });
  byId("shown").textContent = `${shown.length} of ${rows.length} rows`;
  byId("nothing").hidden = shown.length > 0;
  setTabStop(shown[0]?.buttons.find(Boolean));
}

function shownRows() {
  return rows.filter((row) => !row.node.hidden);
}

// Moving about

function setTabStop(button) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = button;
  if (button) button.tabIndex = 0;
}

function locate(button) {
  const row = rows.find(({ buttons }) => buttons.includes(button));
  return [row, row.buttons.indexOf(button)];
}

function step(button, [down, right]) {
  const shown = shownRows();
  let [row, column] = locate(button);
  let index = shown.indexOf(row);
  do {
    index += down;
    column += right;
    button = shown[index]?.buttons[column]; // null in an empty cell, undefined past the edge
  } while (button === null);
  button?.focus();
}

// The view of one case

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

function code(text, className = "") {
  const line = (part) =>
    element("span", { className: /◀ event \d+$/.test(part) ? "focus" : "" }, part);
  return text && element("pre", { className }, text.split("\n").map(line));
}

function fields(...pairs) {
  const filled = pairs.filter((pair) => pair[1]);
  const items = ([name, value]) => [element("dt", {}, name), element("dd", {}, value)];
  return filled.length > 0 && element("dl", {}, filled.flatMap(items));
}

function section(title, ...children) {
  const filled = children.flat().filter(Boolean);
  return filled.length > 0 && element("section", {}, element("h3", {}, title), filled);
}

function findingView(finding, index, all) {
  const { rule, severity, message, expected, actual, servers, excerpts = [] } = finding;
  const above = all.slice(0, index).flatMap((earlier) => earlier.excerpts ?? []).map(String);
  const fresh = excerpts.filter((excerpt) => !above.includes(String(excerpt)));
  return element(
    "div",
    { className: `finding ${severity === "error" ? "fail" : "warning"}` },
    element("code", {}, severity === "error" ? rule : `${rule} (warning)`),
    element("p", {}, message),
    fields(
      ["expected", code(expected, "pass")],
      ["actual", code(actual, "fail")],
      ["rejected by", code(servers)],
      ...fresh.map(([label, lines]) => [label, code(lines)]),
    ),
  );
}

function exchangeView([request, status, response], index) {
  const fold = (title, text) =>
    element("details", {}, element("summary", {}, title), code(text || "(no bytes)"));
  return [
    fold(`Request ${index + 1}${index > 0 ? ": the replay" : ""}`, request),
    fold(`Response ${index + 1}: HTTP ${status}`, response),
  ];
}

function copyable(command) {
  const text = element("pre", {}, command);
  const copy = element("button", { className: "plain" }, "Copy");
  copy.onclick = () => {
    getSelection().selectAllChildren(text); // still useful where the clipboard is off limits
    navigator.clipboard?.writeText(command).then(() => (copy.textContent = "Copied"), () => {});
  };
  return element("div", { className: "spread" }, text, copy);
}

function subjectTab(row, column, current) {
  const { className, textContent } = row.buttons[column];
  const onclick = () => {
    showCase(row, column);
    dialog.querySelector("[aria-current=true]").focus();
  };
  return element(
    "button",
    { className: "plain", ariaCurrent: String(column === current), onclick },
    subjects[column],
    element("span", { className }, textContent),
  );
}

function showCase(row, column) {
  const { findings = [], exchanges = [], meant, ran, ...text } = unpack(row.details[column]);
  const calls = (list) => (meant || ran) && code(list?.join("\n") ?? "no call");
  const source = text.link ? element("a", { href: text.link }, text.source) : text.source;
  const close = element("button", { className: "plain", onclick: () => dialog.close() }, "Close");
  const view = element(
    "article",
    {},
    element("div", { className: "spread" }, element("h2", {}, row.id), close),
    element("p", {}, row.title),
    element("small", {}, `${row.node.dataset.tier} tier · ${row.variant}`),
    element("nav", {}, row.buttons.map((button, at) => button && subjectTab(row, at, column))),
    text.reason && element("p", {}, text.reason),
    findings.map(findingView),
    section(
      "What happened",
      fields(["model meant", calls(meant)], ["loop ran", calls(ran)], ["ending", code(text.ending)]),
    ),
    section(
      "Why this case exists",
      text.why && element("p", {}, text.why.trim()),
      source && element("p", {}, "Source: ", source),
    ),
    section("Repeat it", text.repeat && copyable(text.repeat)),
    section("Traffic", exchanges.flatMap(exchangeView)),
  );
  dialog.replaceChildren(view);
  if (!dialog.open) dialog.showModal();
}

filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => {
  event.preventDefault();
  tabStop?.focus();
});
matrix.addEventListener("focusin", ({ target }) => setTabStop(target));
matrix.addEventListener("click", ({ target }) => {
  if (target.matches("button")) showCase(...locate(target));
});
matrix.addEventListener("keydown", (event) => {
  if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(event.target, STEPS[event.key]);
});
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || dialog.open || event.target === filters.elements.text) return;
  event.preventDefault();
  filters.elements.text.focus();
});
applyFilters();
