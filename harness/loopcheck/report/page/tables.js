// Draws causes by loops, or cases by loops, and moves the focus among their cells.

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const opens = new WeakMap(); // by button: what it changes in the address
let tabStop = null; // the table is one stop for Tab; the arrow keys move within it

function badge(cell) {
  const warned = cell.verdict === "pass" && cell.findings;
  return element("span", { className: `badge ${cell.verdict}` }, cell.verdict, warned && "*");
}

// Where the table is stacked it has no headings, so each cell shows the name of its loop.
function cellButton(loop, changes, label, content) {
  const name = element("span", { className: "name" }, loop.name);
  const button = element(
    "button",
    { tabIndex: -1, ariaLabel: `${loop.name}: ${label}` },
    name,
    content,
  );
  opens.set(button, changes);
  return button;
}

function tableRow(className, heading, cells) {
  return element("tr", { className }, element("th", { scope: "row" }, heading), cells);
}

function drawTable(label, bodies, empty) {
  const heading = ({ name, stopped }) =>
    element(
      "th",
      { scope: "col", title: name },
      state.loop || loops.length < 2
        ? element("span", {}, name)
        : link({ ...state, ...CLOSED, loop: name }, name),
      stopped && element("small", { className: "fail" }, "stopped early"),
    );
  const head = element("tr", {}, element("th", { scope: "col" }, label), shownLoops().map(heading));
  matrix.replaceChildren(element("thead", {}, head), ...bodies);
  matrix.ariaLabel = `${label}s by loops`;
  Object.assign(byId("nothing"), { textContent: empty || "", hidden: !empty });
  fitTable();
}

// Headings stand upright once they have no room, and rows are stacked once cells have none.
function fitTable() {
  const room = (matrix.parentNode.clientWidth - 300) / shownLoops().length;
  const stacked = room < (state.view === "cases" ? 58 : 44) || innerWidth < 640;
  matrix.className = stacked ? "stacked" : room < 84 ? "tight" : room > 260 ? "roomy" : "";
  matrix.classList.add(shownLoops().length > 1 ? "several" : "single");
  matrix.classList.toggle("counts", state.view === "causes");
  matrix.classList.toggle("compared", Boolean(isComparison));
  if (!tabStop?.offsetParent) setTabStop(firstButton("tbody"));
}

// Causes

function drawCauses() {
  const [shown, hasText] = [shownLoops(), textFilter()];
  const has = (loop, id) =>
    rowsOfCause(loop, id).some((row) => hasText(row, row.cells[loop.column], loop));
  const selected = causes.filter(({ id }) => shown.some((loop) => has(loop, id)));
  const totals = tableRow("total", "Failures, of the cases that were judged", shown.map(totalCell));
  const isProven = shown.every((loop) => loop.judged.length > 0 && !loop.stopped);
  const clean = isProven ? "No case failed." : "No failure was seen, but that proves nothing.";
  const why = state.text ? "No cause fits the filter." : clean;
  const body = element(
    "tbody",
    {},
    totals,
    selected.map((cause) => causeRow(cause, shown)),
  );
  drawTable("Cause", [body], selected.length === 0 && why);
  const [only] = shown.length === 1 ? shown : [];
  return only ? [[`${only.name}: ${only.tally}`, ...(only.versions ?? [])].join(" · ")] : [];
}

function totalCell(loop) {
  const failed = loop.judged.filter(({ verdict }) => verdict === "fail").length;
  const isProven = loop.judged.length > 0 && !loop.stopped && !loop.causes;
  const tone = failed ? "fail" : isProven ? "pass" : "skip";
  const of = `of ${loop.judged.length}`;
  const content = element("span", { className: `sum ${tone}` }, element("b", {}, `${failed} `), of);
  const cleared = Object.fromEntries([...FACETS, "text"].map((name) => [name, ""]));
  const changes = {
    ...cleared,
    view: "cases",
    loop: loop.name,
    verdict: failed && "fail",
    all: isComparison && "on",
  };
  return element("td", {}, cellButton(loop, changes, `${failed} ${of} cases failed`, content));
}

function causeRow({ id, ...shared }, shown) {
  const own = shown.length === 1 && causeOf(shown[0], id);
  const { title, cost } = own || shared;
  const cell = (loop) => {
    const cells = loop.cells.filter((each) => each.cause === id);
    if (cells.length === 0) return element("td", { className: "none" }, "·");
    const content = element("span", { className: `badge ${cells[0].verdict}` }, `${cells.length}`);
    const label = `${count(cells.length, "case")}, ${title}`;
    return element(
      "td",
      {},
      cellButton(loop, { ...CLOSED, of: loop.name, open: id }, label, content),
    );
  };
  const remedy =
    own && element("small", { className: "remedy" }, element("b", {}, "Fix: "), prose(own.remedy));
  return tableRow(
    "cause",
    [element("b", {}, title), element("small", {}, prose(cost)), remedy],
    shown.map(cell),
  );
}

// Cases

function drawCases() {
  const [shown, { selected, idle }] = [shownLoops(), selectCases()];
  const bodies = [];
  selected.forEach(({ row, marks }, at) => {
    const above = selected[at - 1]?.row;
    if (above?.section !== row.section) {
      const heading = element("th", { scope: "rowgroup", colSpan: shown.length + 1 }, row.section);
      bodies.push(element("tbody", {}, element("tr", { className: "section" }, heading)));
    }
    const cells = shown.map((loop, column) => caseCell(row, loop, marks[column]));
    const isSame = above?.id === row.id && above.section === row.section;
    const className = `case${isSame ? " same" : ""}${row.regressed ? " regressed" : ""}`;
    bodies.at(-1).append(tableRow(className, caseHeading(row), cells));
  });
  drawTable("Case", bodies, selected.length === 0 && "No case to show.");
  const idleRows = `${idle} ${isComparison ? "unchanged" : "with only skips"}`;
  const toggle = link(
    { ...state, ...CLOSED, all: !state.all && "on" },
    `${state.all ? "Hide" : "Show"} ${idleRows}`,
  );
  return [
    `${selected.length.toLocaleString("en")} of ${count(rows.length, "row")}`,
    idle > 0 && toggle,
  ];
}

function caseHeading(row) {
  return [
    element(
      "div",
      { className: "about" },
      element("code", {}, row.id),
      element("small", {}, row.title),
    ),
    element("small", { className: "variant" }, element("span", {}, `${row.tier} · `), row.variant),
    row.change && changeView(row),
  ];
}

function changeView({ regressed, change }) {
  const mark = regressed && element("span", { className: "badge fail" }, "regression");
  return element("small", { className: "change" }, mark, change.join("; "));
}

function caseCell(row, loop, isSelected) {
  const cell = row.cells[loop.column];
  if (!cell) return element("td", { className: "none" }, isComparison && "not run");
  const changes = { ...CLOSED, of: loop.name, case: row.name };
  const button = cellButton(loop, changes, `${cell.verdict}, ${row.name}`, badge(cell));
  const isSpare = cell.verdict === "skip" && !isComparison && !state.all && !state.verdict;
  return element("td", { className: !isSelected ? "aside" : isSpare ? "spare" : "" }, button);
}

// Moving about

function setTabStop(button) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = button;
  if (button) button.tabIndex = 0;
}

function firstButton(within) {
  return [...matrix.querySelectorAll(`${within} button`)].find((button) => button.offsetParent);
}

function buttonsIn(row) {
  return [...row.querySelectorAll("button")].filter((button) => button.offsetParent);
}

function step(button, [down, right]) {
  const row = button.closest("tr");
  if (right) return buttonsIn(row)[buttonsIn(row).indexOf(button) + right]?.focus();
  const all = [...matrix.querySelectorAll("tbody tr:not(.section)")];
  const distance = (other) => Math.abs(other.parentNode.cellIndex - button.parentNode.cellIndex);
  for (let at = all.indexOf(row) + down; all[at]; at += down) {
    const [nearest] = buttonsIn(all[at]).sort((a, b) => distance(a) - distance(b));
    if (nearest) return nearest.focus();
  }
}
