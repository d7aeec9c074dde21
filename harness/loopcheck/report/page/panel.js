// Draws the open cell: one loop's cause, or its result in one case.

function code(text, className = "") {
  const line = (part) => element("span", { className: part.includes("  ◀ ") ? "focus" : "" }, part);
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

function paragraph(text, className = "") {
  return text && element("p", { className }, text);
}

function findingView(finding, index, all) {
  const { warns, message, expected, actual, servers, excerpts = [] } = finding;
  const above = all
    .slice(0, index)
    .flatMap((earlier) => earlier.excerpts ?? [])
    .map(String);
  const fresh = excerpts.filter((excerpt) => !above.includes(String(excerpt)));
  return element(
    "div",
    { className: `finding ${warns ? "warning" : "fail"}` },
    element("code", {}, ruleName(finding)),
    paragraph(message),
    fields(
      ["expected", code(expected, "pass")],
      ["actual", code(actual, "fail")],
      ["rejected by", code(servers)],
      ...fresh.map(([label, lines]) => [label, code(lines)]),
    ),
  );
}

function trafficView(row, loop) {
  const view = element("section", { hidden: true }, element("h3", {}, "Traffic"));
  const fold = (title, text) =>
    element("details", {}, element("summary", {}, title), code(text || "(no bytes)"));
  allTraffic().then((all) => {
    all[rows.indexOf(row)][loop.column].forEach(([request, status, response, label], index) => {
      const name = label ? label.replace(/(\w+) (\d+)/, "$2, at the $1") : index + 1;
      view.hidden = false;
      view.append(
        fold(`Request ${name}${index > 0 && !label ? ": the replay" : ""}`, request),
        fold(`Response ${name}: HTTP ${status}`, response),
      );
    });
  });
  return view;
}

function copyable(command) {
  const text = element("pre", {}, command);
  const copy = element("button", { className: "plain" }, "Copy");
  copy.onclick = () => {
    getSelection().selectAllChildren(text); // still useful where the clipboard is off limits
    navigator.clipboard?.writeText(command).then(
      () => (copy.textContent = "Copied"),
      () => {},
    );
  };
  return element("div", { className: "spread" }, text, copy);
}

function evidenceView(row, loop) {
  const { findings = [], meant, ran, ...cell } = row.cells[loop.column];
  const calls = (list) => (meant || ran) && code(list?.join("\n") ?? "no call");
  const away = { href: cell.link, target: "_blank", rel: "noopener noreferrer" };
  const source = cell.link ? element("a", away, cell.source) : cell.source;
  return [
    paragraph(cell.reason),
    ...findings.map(findingView),
    section(
      "What happened",
      fields(
        ["model meant", calls(meant)],
        ["loop ran", calls(ran)],
        ["ending", code(cell.ending)],
      ),
    ),
    section(
      "Why this case exists",
      paragraph(row.why),
      source && element("p", {}, "Source: ", source),
    ),
    section("Repeat it", cell.repeat && copyable(cell.repeat)),
    trafficView(row, loop),
  ];
}

// A link to the same row of each loop for which `mark` gives something to show.
function loopTabs(current, mark) {
  const tab = (loop) =>
    Object.assign(link({ ...state, of: loop.name }, loop.name, mark(loop)), {
      className: "plain",
      ariaCurrent: String(loop === current),
    });
  return element("nav", { ariaLabel: "Loops" }, loops.filter(mark).map(tab));
}

function casePanel(row, loop) {
  const cause = causeOf(loop, row.cells[loop.column].cause);
  const mark = ({ column }) => row.cells[column] && badge(row.cells[column]);
  const toCause =
    cause && link({ ...state, ...CLOSED, of: loop.name, open: cause.id }, cause.title);
  return [
    element("code", {}, row.id),
    paragraph(row.title),
    element("small", {}, `${row.tier} tier · ${row.variant}`),
    row.change && changeView(row),
    loopTabs(loop, mark),
    cause &&
      element(
        "div",
        { className: "advice" },
        fields(["Cause", toCause], ["Fix", prose(cause.remedy)]),
      ),
    ...evidenceView(row, loop),
  ];
}

function causePanel(cause, loop) {
  const its = rowsOfCause(loop, cause.id);
  const example = its.find(({ name }) => name === cause.example) ?? its[0];
  const mark = (other) => {
    const cells = other.cells.filter((cell) => cell.cause === cause.id);
    return (
      cells.length > 0 &&
      element("span", { className: `badge ${cells[0].verdict}` }, `${cells.length}`)
    );
  };
  const toCase = (row) => link({ ...state, ...CLOSED, of: loop.name, case: row.name }, row.name);
  const label = its.length > 1 ? `Show its ${count(its.length, "case")}` : "Show its case";
  const all = link({ view: "cases", loop: loop.name, cause: cause.id }, label);
  const advice = fields(
    ["Cost", prose(cause.cost)],
    ["Where", cause.where],
    ["Fix", prose(cause.remedy)],
  );
  return [
    cause.title,
    loopTabs(loop, mark),
    element("div", { className: "advice" }, advice),
    element("p", {}, all),
    section(
      cause.example ? "Its smallest case" : "Its first case",
      element("p", {}, element("code", {}, toCase(example))),
      paragraph(example.title),
    ),
    ...evidenceView(example, loop),
  ];
}

// The heading of what the address opens, and then the rest. Nothing, if this report lacks it.
function panelParts() {
  const loop = loops.find(({ name }) => name === state.of);
  const row = loop && rows.find(({ name }) => name === state.case);
  if (row?.cells[loop.column]) return casePanel(row, loop);
  const cause = loop && causeOf(loop, state.open);
  return cause && rowsOfCause(loop, cause.id).length > 0 ? causePanel(cause, loop) : [];
}

function drawPanel() {
  const [title, ...parts] = panelParts();
  if (!title) return panel.close();
  const wasOnTab = panel.querySelector("nav")?.contains(document.activeElement) && panel.open;
  const close = element("button", { className: "plain", onclick: () => go(CLOSED) }, "Close");
  const head = element(
    "div",
    { className: "spread" },
    element("h2", { id: "panel-title" }, title),
    close,
  );
  const article = element("article", { tabIndex: -1 }, parts);
  panel.replaceChildren(head, article);
  if (!panel.open) panel.showModal();
  const tab = panel.querySelector("[aria-current=true]");
  tab.scrollIntoView({ block: "nearest", inline: "center" });
  (wasOnTab ? tab : article).focus(); // from the article, the arrow keys scroll
}
