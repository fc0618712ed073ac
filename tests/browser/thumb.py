"""Tapping as a person does. The site ignores a second tap on one spot for a moment, so a test must not be quicker."""

import time
from contextlib import nullcontext

from playwright.sync_api import Locator

# Resolves once the element is outside the spot that tap-guard.js is guarding. Each call into the page is slow,
# so it also answers what `tap` needs to know.
_UNGUARDED = """async (element) => {
    element.scrollIntoView({block: "nearest"});
    for (;;) {
        const guard = JSON.parse(sessionStorage.getItem("homegame.tap-guard"));
        const box = element.getBoundingClientRect();
        const isNear = guard && Math.hypot(guard.x - box.x - box.width / 2, guard.y - box.y - box.height / 2) < 48;
        const isBusy = document.querySelector("form[aria-busy]");
        if (!isBusy && !(isNear && guard.until > Date.now())) break;
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    const loadsAPage = element.matches("a[href]:not([href^='#'], [download], [hx-get], [data-opens])") ||
        Boolean(element.type === "submit" && !element.matches("[hx-post], [hx-get]") &&
            element.form?.matches(":not([hx-post], [hx-get], [data-queue], [method=dialog])") &&
            element.form.checkValidity());
    return [loadsAPage, navigator.maxTouchPoints > 0];
}"""


def find(within, name):
    """A button whose name has this text, or a link with just this name, in a page or a locator."""
    return within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name, exact=True)).first


def _ready(within, name):
    """The target once it can be tapped, whether that loads a page, and whether the screen takes touches."""
    target = find(within, name) if name else within
    assert isinstance(target, Locator)
    target.wait_for()
    return target, *target.evaluate(_UNGUARDED)


def tap(within, name=None):
    """`tap(page, "Close")` or `tap(locator)`. If it loads another page, this waits for that page."""
    target, loads_a_page, has_touch = _ready(within, name)
    with target.page.expect_navigation() if loads_a_page else nullcontext():
        if has_touch:
            target.tap()
        else:
            target.click()


def double_tap(within, name=None, gap_ms=250):
    """Two touches on one spot, whatever has moved under the finger by the second."""
    target, *_ = _ready(within, name)
    target.tap(trial=True)
    box, page = target.bounding_box(), target.page
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen = page.context.new_cdp_session(page)

    def touch(at):
        """A touch carries its time, as on a real screen, so a busy machine does not stretch the gap."""
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})

    first = time.time()
    touch(first)
    page.wait_for_timeout(gap_ms)
    # Chromium's phone emulation misplaces a touch on a page that has yet to be painted at the phone's width.
    page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length")
    touch(first + gap_ms / 1000)
    screen.detach()
