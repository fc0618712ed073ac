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
