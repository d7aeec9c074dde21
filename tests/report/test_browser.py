"""The HTML page, opened from a file in headless Chromium. All tests share one tab."""

import shutil
from functools import cache

import pytest

from loopcheck.data.findings import Cause, Evidence, Finding, ShownExchange
from loopcheck.data.text import printable
from loopcheck.report.html import html_of
from loopcheck.report.matrix import RunComparison
from loopcheck.rules.causes import with_causes
from support.playing import play
from support.results import HOSTILE, hostile_report, report, result
from support.small_loop import small_loop

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 120_000
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}
WRONG, LOST = "execution.wrong-arguments", "replay.text-lost"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")

CUT = result(
    "cut/arguments",
    "fail",
    tier="hostile",
    findings=(Finding(WRONG, "error", "ran on half of them", "pay(100)", "pay(10)", 0, 1),),
    why="Half an argument is harm.",
    source="https://example.com/spec",
    repeat="loopcheck run -k cut/arguments",
    evidence=Evidence(
        (
            ShownExchange("{}", 200, 'data: {"amount":10\n\n'),
            ShownExchange('{"messages":[9007199254740993]}', 200, ""),
        )
    ),
    cause="cut",
)
HALF = Cause(
    "cut", "Cut calls run", "Wait for the end.", "Pays too little.", "the SDK", 1, CUT.key, WRONG
)
MUTE = Cause("mute", "Text is dropped", "Keep the text.", count=2, rule=LOST)
SKIPPED = result("policy/budget", "skip")
CAREFUL = report(
    result(),
    result("calls/two", findings=(Finding(LOST, "warning", "dropped"),)),
    result("cut/arguments", "fail", LOST, tier="hostile", cause="mute"),
    SKIPPED,
    subject="careful",
    causes=(MUTE,),
)
SLOPPY = report(
    result("calls/one", "fail", LOST, cause="mute"),
    result("calls/two", "fail", LOST, cause="mute"),
    CUT,
    SKIPPED,
    subject="sloppy",
    causes=(MUTE, HALF),
)
GEMINI = report(
    result(dialect="gemini"), result("cut/arguments", dialect="gemini", tier="hostile"), subject="g"
)


@cache
def three():
    return html_of([CAREFUL, SLOPPY, GEMINI])


@pytest.fixture(scope="module")
def tab():
    expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, timeout=PATIENCE_MS)
        page = browser.new_context(offline=True).new_page()
        page.set_default_timeout(PATIENCE_MS)
        yield page
        browser.close()


@pytest.fixture
def visit(tab, tmp_path):
    errors, pages = [], []

    def note(error):
        errors.append(error)

    def load(html, address="", size=DESK):
        pages.append(file := tmp_path / f"{len(pages)}.html")
        file.write_text(html, encoding="utf-8")
        if tab.viewport_size != size:
            tab.set_viewport_size(size)
        tab.goto(file.as_uri() + address)
        return tab

    tab.on("pageerror", note)
    yield load
    tab.remove_listener("pageerror", note)
    assert errors == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def table(page, rows):
    """The text of each cell, with the first line of each row's heading."""
    read = """rows => rows.map(row => [...row.cells].map(
        cell => (cell.querySelector("b, code, .badge") ?? cell).textContent))"""
    return page.locator(rows).evaluate_all(read)


def expect_cases(page, *ids):
    expect(page.locator(".case code")).to_have_text(list(ids))


def marked(page):
    cells = page.locator(".case td:not(.aside) button")
    return cells.evaluate_all("cells => cells.map(cell => cell.ariaLabel)")


def test_it_opens_on_causes_by_loops_and_a_cause_leads_to_its_cases(visit):
    page = visit(three())
    assert table(page, "#matrix thead tr, .cause") == [
        ["Cause", "careful", "sloppy", "g"],
        ["Cut calls run", "·", "1", "·"],
        ["Text is dropped", "1", "2", "·"],
    ]
    page.click(".cause button")
    said = page.inner_text("dialog")
    for words in (HALF.title, HALF.cost, HALF.where, HALF.remedy, CUT.id, "pay(10)", CUT.repeat):
        assert words in said
    page.click("text=Show its case")
    expect_cases(page, "cut/arguments")
    expect(page.locator("dialog")).to_be_hidden()
    assert marked(page) == ["sloppy: fail, cut/arguments [openai-chat]"]


def test_it_can_be_filtered_to_one_loop(visit):
    page = visit(three())
    page.select_option("[name=loop]", "careful")
    assert table(page, "#matrix thead tr, .cause") == [["Cause", "careful"], [MUTE.title, "1"]]
    page.click("#views >> text=Cases")
    expect_cases(page, "calls/one", "calls/two", "cut/arguments")
    page.select_option("[name=verdict]", "fail")
    assert table(page, ".case") == [["cut/arguments", "fail"]]


def test_each_filter_narrows_the_cases(visit):
    page = visit(three(), "#view=cases")
    for name, value, cases in [
        ("tier", "hostile", ["cut/arguments"] * 2),
        ("dialect", "gemini", ["cut/arguments"]),
        ("group", "calls", []),
    ]:
        page.select_option(f"[name={name}]", value)
        expect_cases(page, *cases)
    expect(page.locator("#nothing")).to_be_visible()


def test_links_back_forward_and_reload_keep_the_filters_and_the_open_cell(visit):
    page = visit(three())
    panel = page.locator("dialog")
    page.click("#views >> text=Cases")
    expect(page.locator("[name=verdict]")).to_be_visible()
    page.select_option("[name=verdict]", "fail")
    page.locator("[name=text]").press_sequentially("cut/")
    page.click("[aria-label^='sloppy: fail']")
    link = page.url
    page.reload()
    expect(panel).to_contain_text("pay(10)")
    expect(page.locator("[name=text]")).to_have_value("cut/")
    page.go_back()
    expect(panel).to_be_hidden()
    expect_cases(page, "cut/arguments")
    page.go_back()  # the whole word was one step
    expect_cases(page, "calls/one", "calls/two", "cut/arguments")
    expect(page.locator("[name=verdict]")).to_have_value("fail")
    page.go_forward()
    expect_cases(page, "cut/arguments")
    visit(three(), link[link.index("#") :])
    expect(panel).to_contain_text("pay(10)")
    press(page, "Escape")
    expect(page.locator("[aria-label^='sloppy: fail']")).to_be_focused()
    assert "case=" not in page.url


def test_an_address_from_another_report_still_shows_this_one(visit):
    page = visit(three(), "#view=constructor&loop=gone&of=sloppy&case=gone&open=%")
    assert len(table(page, ".cause")) == 2
    expect(page.locator("dialog")).to_be_hidden()


@pytest.mark.parametrize("address", [f"rule={LOST}", "text=REPLAY.text"])
def test_a_rule_marks_only_the_cells_that_broke_it(visit, address):
    page = visit(three(), f"#view=cases&{address}")
    assert marked(page) == [
        "sloppy: fail, calls/one [openai-chat]",
        "sloppy: fail, calls/two [openai-chat]",
        "careful: fail, cut/arguments [openai-chat]",
    ]
    other = page.locator("[aria-label^='sloppy: fail, cut'] .badge")
    expect(other).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_only_differences_compares_loops_that_have_no_dialect_in_common(visit):
    page = visit(html_of([CAREFUL, GEMINI]), "#view=cases")
    page.check("[name=differs]")
    assert table(page, ".case") == [["cut/arguments", "", "pass"], ["cut/arguments", "fail", ""]]


def test_rows_of_skips_are_one_click_away_and_the_legend_is_above_them(visit):
    page = visit(three(), "#view=cases")
    legend = page.locator("#legend .for-cases")
    expect(legend).to_be_in_viewport()
    assert legend.bounding_box()["y"] < page.locator("#matrix").bounding_box()["y"]
    expect(page.locator(".case", has_text=SKIPPED.id)).to_have_count(0)
    page.click("text=Show 1 with only skips")
    expect(page.locator(".case", has_text=SKIPPED.id)).to_have_count(1)


def test_a_drag_selects_text_and_only_a_click_outside_closes(visit):
    page = visit(three(), "#view=causes&of=sloppy&open=cut")
    box = page.locator(".finding p").bounding_box()
    inside, outside = (box["x"] + 300, box["y"] + 8), (20, box["y"] + 8)
    for start, end in (outside, inside), (inside, outside):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=2)
        page.mouse.up()
        assert page.locator("dialog").is_visible()
    assert page.evaluate("getSelection().toString()")
    page.mouse.click(*outside)
    expect(page.locator("dialog")).to_be_hidden()


def test_the_source_opens_beside_the_page(visit):
    page = visit(three(), "#view=causes&of=sloppy&open=cut")
    address = page.url
    page.context.route(CUT.source, lambda route: route.fulfill(body="the source"))
    with page.context.expect_page() as opened:
        page.click(f"text={CUT.source}")
    opened.value.close()
    assert page.url == address


def test_the_keyboard_reaches_a_cause_a_case_and_its_traffic(visit):
    page = visit(three())
    panel = page.locator("dialog")
    press(page, "/", "Enter", "ArrowDown", "ArrowLeft", "Enter")
    expect(panel.locator("[aria-current=true]")).to_have_text("careful1")
    press(page, "Escape")
    expect(panel).to_be_hidden()
    expect(page.locator("[aria-label^='careful: 1 case,']")).to_be_focused()
    page.press("#views >> text=Cases", "Enter")
    expect(page.locator("#views [aria-current]")).to_have_text("Cases")
    press(page, "/", "Enter", *["ArrowDown"] * 4, "ArrowLeft", "ArrowRight", "Enter")
    shown = ["pay(100)", "pay(10)", 'data: {"amount":10 ◀ event 1']
    expect(panel.locator(".finding pre")).to_have_text(shown)
    panel.get_by_text("the replay").press("Enter")
    expect(panel.get_by_text("9007199254740993")).to_be_visible()
    panel.get_by_role("link", name="careful").press("Enter")
    expect(panel.locator(".finding code")).to_have_text([LOST])
    expect(panel.locator("[aria-current=true]")).to_be_focused()


@pytest.mark.parametrize(("loops", "size"), [(1, PHONE), (15, PHONE), (15, DESK)])
def test_nothing_is_wider_than_the_screen(visit, loops, size):
    names = (f"a-framework-with-a-long-name-{n}" for n in range(loops))
    columns = [report(*SLOPPY.results, subject=name, causes=SLOPPY.causes) for name in names]
    page = visit(html_of(columns), size=size)
    fits = """() => [document.documentElement, ...document.querySelectorAll("#matrix, article")]
        .every((box) => box.scrollWidth <= box.clientWidth)"""
    first = page.locator(".cause button").first
    expect(first).to_be_in_viewport(ratio=1)
    assert first.bounding_box()["height"] >= 24
    expect(page.locator(".cause .name").first).to_be_visible(visible=loops > 1 and size == PHONE)
    for target in (".cause button", "text=Close", "#views >> text=Totals", "#views >> text=Cases"):
        assert page.evaluate(fits)
        page.locator(target).first.dispatch_event("click")
    if size == PHONE:
        page.click("#more")
    page.select_option("[name=tier]", "hostile")
    expect_cases(page, "cut/arguments")
    assert page.evaluate(fits)


def test_a_comparison_marks_every_regression_that_it_counts(visit):
    before = report(
        result("a/new"),
        result("b/lost"),
        result("c/worse", "fail", "one", harm={"one f": 1}),
        result("d/other-rule", "fail", "one"),
        result("d/fewer-rules", "fail", "one", "two"),
        result("e/fixed", "fail", "one"),
        result("f/broke", "fail", "one"),
        result("h/same"),
    )
    after = report(
        result("a/new", "fail", "one"),
        result("c/worse", "fail", "one", harm={"one f": 2}),
        result("d/other-rule", "fail", "two"),
        result("d/fewer-rules", "fail", "one"),
        result("e/fixed"),
        result("f/broke", "error"),
        result("g/added", "error"),
        result("h/same"),
    )
    page = visit(html_of([before, after], RunComparison(before, after)))
    regressions = ["a/new", "b/lost", "c/worse", "d/other-rule", "f/broke", "g/added"]
    expect(page.locator("#summary")).to_contain_text("6 regressions")
    expect(page.locator(".case", has_text="regression").locator("code")).to_have_text(regressions)
    expect(page.locator(".case", has_text="c/worse")).to_contain_text("one f: 1 → 2")
    expect(page.locator(".case")).to_have_count(8)
    page.check("[name=regressions]")
    expect_cases(page, *regressions)


def test_the_request_excerpt_marks_the_message_at_fault(visit):
    calls = ", ".join(f"{{name: get_weather, arguments: {{city: c{n}}}}}" for n in range(30))
    wrong = ["mixed up"]

    def loop(task):
        return small_loop(task, results=lambda real: wrong.pop() if wrong else real)

    failure = play(f"turns: [{{calls: [{calls}]}}, {{say: Done.}}]", loop).result
    page = visit(html_of([with_causes(report(failure))]))
    page.click(".cause th")
    expect(page.locator(".finding .focus")).to_contain_text("mixed up")


def test_only_a_finished_run_that_passed_looks_green(visit):
    probed = result("calls/streamed", "fail", "provider.no-call")
    columns = [
        report(result(), subject="sound"),
        report(result(), result("b", "error", reason="no such module"), subject="broken"),
        report(result(), finished=False, subject="stopped"),
        report(SKIPPED, subject="idle"),
        report(result(), result("b", "inconclusive"), subject="unsure"),
        with_causes(report(probed, subject="probed")),
        report(probed, subject="unexplained"),
    ]
    page = visit(html_of(columns))
    expect(page.locator("#matrix button:has(.pass) .name")).to_have_text(["sound"])
    expect(page.locator(".notice b")).to_have_text(["stopped", "idle"])
    expect(page.locator(".cause .name")).to_have_text(["broken", "probed", "unexplained", "unsure"])
    page.click(".cause button")
    expect(page.locator("dialog")).to_contain_text("no such module")


def test_hostile_text_stays_text(visit):
    hostile = with_causes(hostile_report())
    page = visit(html_of([hostile, GEMINI]))
    page.click(".cause button")
    page.reload()  # so the text has been through the address as well
    expect(page.locator(".finding p")).to_have_text(printable(HOSTILE))
    expect(page.locator("details pre").first).to_have_text(printable(HOSTILE))
    expect(page.locator("img, a:not([href^='#'])")).to_have_count(0)
    expect(page).to_have_title("loopcheck results")


def test_an_empty_report_follows_the_colour_scheme(visit):
    page = visit(html_of([report()]))
    expect(page.locator("#nothing")).to_contain_text("proves nothing")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    page.emulate_media(color_scheme="light")
