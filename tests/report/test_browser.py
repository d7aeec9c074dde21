"""The HTML page, opened from a file in headless Chromium."""

import shutil

import pytest

from loopcheck.data.findings import Evidence, Finding, ShownExchange
from loopcheck.data.text import printable
from loopcheck.report.html import html_of
from loopcheck.report.matrix import RunComparison
from support.results import HOSTILE, hostile_report, report, result

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 120_000

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")

FAILURE = result(
    "cut/arguments",
    "fail",
    tier="hostile",
    findings=(Finding("execution.arguments", "error", "ran cut", "pay(100)", "pay(10)", 0, 1),),
    why="Half an argument is harm.",
    source="https://example.com/spec",
    repeat="loopcheck run -k cut/arguments",
    evidence=Evidence(
        (
            ShownExchange("{}", 200, 'data: {"amount":10\n\n'),
            ShownExchange('{"messages":[9007199254740993]}', 200, ""),
        )
    ),
)
CAREFUL = report(
    result(), result(dialect="gemini"), result("cut/arguments", tier="hostile"), subject="careful"
)
SLOPPY = report(result(), FAILURE, subject="sloppy")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, timeout=PATIENCE_MS)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, tmp_path):
    page = browser.new_page(offline=True)
    page.set_default_timeout(PATIENCE_MS)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def load(html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        expect(page.locator("#shown")).to_contain_text("rows")
        return page

    yield load
    page.close()
    assert errors == []


def expect_cases(page, *ids):
    expect(page.locator("#matrix tr:visible code")).to_have_text(list(ids))


def test_each_filter_narrows_the_matrix(visit):
    page = visit(html_of([CAREFUL, SLOPPY]))
    for name, value, case in [
        ("verdict", "fail", "cut/arguments"),
        ("tier", "hostile", "cut/arguments"),
        ("group", "cut", "cut/arguments"),
        ("dialect", "gemini", "calls/one"),
    ]:
        page.select_option(f"[name={name}]", value)
        expect_cases(page, case)
        page.select_option(f"[name={name}]", "")
        expect_cases(page, "calls/one", "calls/one", "cut/arguments")
    page.check("[name=differs]")
    expect_cases(page, "cut/arguments")
    page.fill("[name=text]", "calls")
    expect(page.locator("#nothing")).to_be_visible()
    page.fill("[name=text]", "EXECUTION.arg")
    expect_cases(page, "cut/arguments")


def test_the_keyboard_reaches_a_case_and_its_evidence(visit):
    page = visit(html_of([CAREFUL, SLOPPY]))
    page.locator("#matrix [tabindex='0']").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    view = page.locator("dialog")
    expect(view.locator(".finding pre")).to_have_text(
        ["pay(100)", "pay(10)", 'data: {"amount":10 ◀ event 1']
    )
    expect(view).to_contain_text(FAILURE.why)
    expect(view).to_contain_text(FAILURE.repeat)
    expect(view.locator("a")).to_have_attribute("href", FAILURE.source)
    view.get_by_text("the replay").press("Enter")
    expect(view.get_by_text("9007199254740993")).to_be_visible()
    view.get_by_role("button", name="careful").press("Enter")
    expect(view.locator(".finding")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(view).to_be_hidden()
    expect(page.locator("#matrix button.fail")).to_be_focused()


def test_hostile_text_stays_text(visit):
    page = visit(html_of([hostile_report()]))
    page.click("#matrix button")
    expect(page.locator(".finding p")).to_have_text(printable(HOSTILE))
    expect(page.locator("img, a")).to_have_count(0)
    expect(page).to_have_title("loopcheck results")


def test_a_comparison_lists_changes_and_follows_the_colour_scheme(visit):
    page = visit(html_of([CAREFUL, SLOPPY], RunComparison(CAREFUL, SLOPPY)))
    expect(page.locator(".section")).to_have_text(["newly failing", "no longer judged"])
    page.emulate_media(color_scheme="light")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
