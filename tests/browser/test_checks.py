import pytest

from tests.browser.checks import axe_violations, fits

PAGE = """<html lang="en"><title>Made up</title><meta name="viewport" content="width=device-width">
<style>@media (prefers-color-scheme: light) { h1 { color: #eee } }</style>
<main><h1>Faint in one theme</h1><img src="data:," width="400" height="9"></main>"""


def test_the_page_checks_can_fail(new_phone):
    page = new_phone()
    page.set_content(PAGE)
    assert [found[:2] for found in axe_violations(page)] == [("dark", "image-alt"), ("light", "color-contrast")]
    with pytest.raises(AssertionError, match="px wide"):
        fits(page)


def test_one_faint_row_is_found_among_many(new_phone):
    page = new_phone()
    rows = "<li>Ana</li>" * 200
    page.set_content(f"<style>li:nth-child(150) {{ color: #eee }}</style><ul>{rows}</ul>")
    assert [theme for theme, rule, _ in axe_violations(page) if rule == "color-contrast"] == ["dark", "light"]
