"""Rules about the front end's source that no browser here can check."""

import re

from tests.corpus import ROOT

# Safari 15.4 is the oldest browser that the manual promises, and it has none of these.
TOO_NEW = {
    ".js": r"AbortSignal\.(timeout|any)\(|\.requestSubmit\(|\.checkVisibility\(|\.to(Sorted|Reversed|Spliced)\("
    r"|\(\?<[=!]|\.groupBy\(|\.withResolvers\(|\.showPopover\(|\.showPicker\(|\.isDisjointFrom\(|URL\.(canParse|parse)\(",
    ".css": r"color-mix\(|light-dark\(|@container|subgrid|&[ :.]|@starting-style|\((width|height) *[<>]",
}


def lines_matching(pattern, paths):
    return [
        f"{path.relative_to(ROOT)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if re.search(pattern, line)
    ]


def test_no_script_or_style_needs_a_newer_browser_than_the_manual_says():
    for suffix, pattern in TOO_NEW.items():
        paths = [*(ROOT / "tracker/static").rglob(f"*{suffix}"), *(ROOT / "templates").rglob(f"*{suffix}")]
        assert paths and lines_matching(pattern, paths) == []


def test_no_html_is_built_in_python():
    markup = r"format_html|mark_safe|SafeString\(|</(a|b|div|p|span|li|td|svg|small)>|<input "
    assert lines_matching(markup, (ROOT / "tracker").rglob("*.py")) == []
