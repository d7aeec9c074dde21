// Which rows and cells the filters select. One cell must meet all of them.

const ruleName = ({ rule, warns }) => (warns ? `${rule} (warning)` : rule);
const sorted = (values) => [...new Set(values)].filter(Boolean).sort();
const allFindings = loops.flatMap((loop) => loop.cells).flatMap((cell) => cell.findings ?? []);
const brokenRules = sorted(allFindings.map(({ rule, warns }) => !warns && rule?.toLowerCase()));

const CHOICES = {
  loop: loops.map(({ name }) => name),
  verdict: verdicts,
  cause: causes.map(({ id }) => id),
  rule: sorted(allFindings.map(ruleName)),
  tier: tiers,
  dialect: sorted(rows.map((row) => row.dialect)),
  group: sorted(rows.map((row) => row.group)),
};
const FACETS = ["verdict", "cause", "rule", "tier", "dialect", "group", "differs", "regressions"];

function fillFilters() {
  for (const [name, values] of Object.entries(CHOICES)) {
    const label = (value, at) => (name === "cause" ? causes[at].title : value);
    const options = values.map((value, at) => new Option(label(value, at), value));
    filters.elements[name].append(new Option(`Any ${name}`, ""), ...options);
  }
  filters.elements.loop.hidden = loops.length < 2;
}

// A choice that this report does not have is dropped, since it could not be seen or undone.
function readAddress() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!Object.hasOwn(VIEWS, fields.view)) fields.view = Object.keys(VIEWS)[0];
  for (const control of filters.querySelectorAll("[name]")) {
    const { name } = control;
    if (control.closest("label[hidden]") || CHOICES[name]?.includes(fields[name]) === false) {
      delete fields[name];
    }
    if (control.type === "checkbox") control.checked = Boolean(fields[name]);
    else if (control.value !== (fields[name] ?? "")) control.value = fields[name] ?? "";
    control.classList.toggle("set", Boolean(fields[name]));
  }
  return fields;
}

function shownLoops() {
  return loops.filter(({ name }) => !state.loop || name === state.loop);
}

// Returns a test of whether a cell, with its row, holds every word of the text filter.
function textFilter() {
  const words = (state.text ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  // A rule's name finds those who broke it. It finds warnings only if nobody did.
  const isBroken = words.map((word) => brokenRules.some((rule) => rule.includes(word)));
  return (row, cell, loop) =>
    words.every((word, at) => {
      const findings = (cell.findings ?? []).filter(({ warns }) => !(warns && isBroken[at]));
      const cause = causeOf(loop, cell.cause);
      const texts = [row.name, row.title, cause?.id, cause?.title, ...findings.map(ruleName)];
      return texts.join(" ").toLowerCase().includes(word);
    });
}

// The rows to show, each with whether each shown loop's cell is selected; and how many were idle.
function selectCases() {
  const [shown, hasText] = [shownLoops(), textFilter()];
  const selects = (row, cell, loop) =>
    Boolean(cell) &&
    (!state.verdict || cell.verdict === state.verdict) &&
    (!state.cause || cell.cause === state.cause) &&
    (!state.rule || (cell.findings ?? []).map(ruleName).includes(state.rule)) &&
    hasText(row, cell, loop);
  const fitting = rows
    .filter((row) => ["tier", "dialect", "group"].every((n) => !state[n] || row[n] === state[n]))
    .filter((row) => (!state.differs || row.differs) && (!state.regressions || row.regressed))
    .map((row) => ({
      row,
      marks: shown.map((loop) => selects(row, row.cells[loop.column], loop)),
    }));
  // A case that one run lacks is still a change, also where only that run is shown.
  const byCell = state.verdict || state.cause || state.rule || state.text;
  const selected = fitting.filter(
    ({ row, marks }) => marks.includes(true) || (row.change && !byCell),
  );
  const isIdle = ({ row, marks }) =>
    isComparison
      ? !row.change && !state.cause
      : state.verdict !== "skip" &&
        shown.every((loop, at) => !marks[at] || row.cells[loop.column].verdict === "skip");
  const busy = selected.filter((each) => !isIdle(each));
  return { selected: state.all ? selected : busy, idle: selected.length - busy.length };
}
