"""Checks that every page must pass: it fits a phone, and axe finds nothing in either theme."""

from pathlib import Path
from urllib.parse import urlparse

import axe_playwright_python
from django.urls import resolve

_AXE = Path(axe_playwright_python.__file__).with_name("axe.min.js").read_text("utf-8")
# Only the violations are described and sent back. Doing that for all that passes takes longer than the checks.
_VIOLATIONS = """async (options) => (await axe.run(document, {resultTypes: ["violations"], ...options})).violations
    .map((found) => [found.id, found.nodes[0].html.slice(0, 200)])"""
# Measuring contrast is most of axe's time, and a long table repeats the same few styles. Of the texts that agree in
# their own and all their ancestors' tags, classes and colours, the first three are measured.
_CHOOSE_TEXTS = """() => {
    const styles = new Map(), counts = new Map();
    for (const element of document.querySelectorAll("*")) {
        const {color, backgroundColor, backgroundImage, opacity, fontSize, fontWeight} = getComputedStyle(element);
        const hasText = [...element.childNodes].some((node) => node instanceof Text && /[\\p{L}\\d]/u.test(node.data));
        const style = [
            styles.get(element.parentElement), element.tagName, element.classList, element.matches(":disabled"),
            color, backgroundColor, backgroundImage, opacity, fontSize, fontWeight, element.checkVisibility(), hasText,
        ].join();
        styles.set(element, style);
        counts.set(style, (counts.get(style) ?? 0) + 1);
        element.toggleAttribute("data-measure-contrast", counts.get(style) <= 3);
    }
    axe.configure({rules: [{id: "color-contrast", selector: "[data-measure-contrast]"}]});
}"""
_COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
_SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, summary, select, input:not([type=hidden])")]
    .map((element) => element.matches("[type=checkbox], [type=radio]") ? element.closest("label") : element)
    .filter((element) => element.checkVisibility() && element.offsetHeight < 44) // a pressed button is drawn smaller
    .map((element) => element.outerHTML)"""

_BLANK_ICONS = """() => [...document.querySelectorAll(".icon")]
    .filter((icon) => !getComputedStyle(icon).getPropertyValue("--icon")).map((icon) => icon.className)"""


def fits(page):
    """The page does not scroll sideways, every control is 44 px high or more, and every icon has a drawing."""
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"
    small = page.evaluate(_SMALL_TARGETS)
    assert small == [], f"{page.url} has controls that are too small: {small}"
    assert page.evaluate(_BLANK_ICONS) == [], page.url


def axe_violations(page):
    """Each as (theme, rule, HTML). The themes differ only in colour, so the second needs only the colour rules."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE)
    violations = []
    for theme, options in (("dark", {}), ("light", _COLOUR_RULES)):
        page.emulate_media(color_scheme=theme)
        page.evaluate(_CHOOSE_TEXTS)
        violations += [(theme, *found) for found in page.evaluate(_VIOLATIONS, options)]
    return violations


def check_page(page):
    """Open every <details>, run both checks, and return the name of the page's route."""
    page.wait_for_load_state()
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    fits(page)
    violations = axe_violations(page)
    assert violations == [], f"{page.url}: {violations}"
    return resolve(urlparse(page.url).path).url_name
