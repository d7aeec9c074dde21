// Draws what the address says. Whatever the reader does only changes the address.

let drawn = null; // the address of the view behind the panel

function draw() {
  const before = state;
  state = readAddress();
  const behind = address({ ...state, ...CLOSED });
  const isNew = behind !== drawn; // or else the view keeps its focus and its scroll
  drawn = behind;
  if (isNew) drawView();
  drawPanel();
  if (before.of && !panel.open) focusCell(isNew ? {} : before);
  // A step is marked once it is seen. On coming back to it, the browser restores the scroll.
  if (state.view !== before.view && !history.state) scrollTo(0, 0);
  if (!history.state) history.replaceState("seen", "");
}

function drawView() {
  const { view } = state;
  const hadFocus = document.activeElement.closest("#views, #shown, #matrix");
  const tab = ([name, label]) =>
    Object.assign(link({ ...state, ...CLOSED, view: name }, label), {
      ariaCurrent: name === view ? "page" : null,
    });
  byId("views").replaceChildren(...Object.entries(VIEWS).map(tab));
  document.body.className = view;
  byId("totals").hidden = view !== "totals";
  filters.hidden = matrix.hidden = byId("nothing").hidden = view === "totals";
  const facets = FACETS.filter((name) => state[name]).length;
  byId("more").textContent = facets ? `Filters (${facets})` : "Filters";
  const status = { causes: drawCauses, cases: drawCases, totals: () => [] }[view]();
  const isFiltered = state.text || state.loop || (view === "cases" && facets);
  const clear = view !== "totals" && isFiltered && link({}, "Clear the filters");
  byId("shown").replaceChildren(
    ...[...status, clear].filter(Boolean).map((part) => element("span", {}, part)),
  );
  // What had the focus is gone, and a keyboard must not have to start from the top again.
  if (hadFocus?.id === "views") hadFocus.querySelector("[aria-current]").focus();
  else if (hadFocus) tabStop?.focus({ preventScroll: true });
}

function focusCell(cell) {
  const isIt = (button) =>
    Object.keys(CLOSED).every((key) => opens.get(button)[key] === (cell[key] ?? ""));
  const button = [...matrix.querySelectorAll("button")].find(
    (each) => isIt(each) && each.offsetParent,
  );
  (button ?? tabStop)?.focus({ preventScroll: !button });
}

let isTyping = false; // a whole word is one step for Back
let pressed = null;

filters.addEventListener("input", ({ target }) => {
  const value = target.type === "checkbox" ? target.checked && "on" : target.value;
  go({ [target.name]: value }, { replace: isTyping && target.name === "text" });
  isTyping = target.name === "text";
});
filters.addEventListener("focusout", () => (isTyping = false));
filters.addEventListener("submit", (event) => {
  event.preventDefault();
  firstButton("tr:not(.total) td:not(.aside)")?.focus();
});
byId("more").addEventListener("click", ({ target }) => {
  target.ariaExpanded = String(target.ariaExpanded !== "true");
});

matrix.addEventListener("focusin", ({ target }) => opens.has(target) && setTabStop(target));
matrix.addEventListener("click", ({ target }) => {
  // With one loop, the whole row stands for its one cell.
  const row = getSelection().isCollapsed && target.closest(".single tbody tr");
  const button = target.closest("button") ?? (row && row.querySelector("button"));
  if (button) go(opens.get(button));
});
matrix.addEventListener("keydown", (event) => {
  if (!(event.key in STEPS && opens.has(event.target)) || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(event.target, STEPS[event.key]);
});

// A drag that only starts or ends on the backdrop is a selection of text.
panel.addEventListener("pointerdown", ({ target }) => (pressed = target));
panel.addEventListener("pointerup", ({ target }) => (pressed = target === pressed && target));
panel.addEventListener("click", () => pressed === panel && go(CLOSED));
panel.addEventListener("keydown", () => (pressed = null));
// By Esc. The event comes late, so the reader may have followed a link since.
panel.addEventListener("close", () => !panel.open && readAddress().of && go(CLOSED));

document.addEventListener("keydown", (event) => {
  const isFree = !(panel.open || event.ctrlKey || event.metaKey || event.target.name === "text");
  if (event.key !== "/" || !isFree || filters.hidden) return;
  event.preventDefault();
  filters.elements.text.focus();
});
addEventListener("hashchange", () => {
  isTyping = false;
  draw();
});
addEventListener("resize", fitTable);
fillFilters();
draw();
