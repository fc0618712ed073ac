import re

_OVERFLOW_WITH_COUNT = """(count) => {
    const data = document.getElementById("starting-hands-data");
    data.textContent = JSON.stringify(JSON.parse(data.textContent), (key, n) => (key === "count" && n ? count : n));
    document.dispatchEvent(new Event("refreshed"));
    const cells = [...document.querySelectorAll("#starting-hands td")];
    return Math.max(...cells.map((cell) => cell.scrollWidth - cell.clientWidth));
}"""


def test_stats_pages(tour):
    sections = [f"players/1/?section={name}" for name in ("nights", "style", "rivals")]
    lists = ("players/1/nights/?figure=per_night", "players/1/hands/?fact=holdem/vpip")
    for path in ("", "?since=never", "seasons/1/", "seasons/1/final/", *sections, *lists):
        tour.visit(f"{tour.club}standings/{path}")
    tour.visit(tour.club + "nights/52/recap/")

    tour.visit(f"{tour.club}standings/players/1/?section=hands")
    cells = tour.page.locator("#starting-hands :is(td, small)").evaluate_all(
        """(all) => all.map((each) => [parseFloat(getComputedStyle(each).fontSize), each.getBoundingClientRect().right,
            each.scrollWidth - each.clientWidth])"""
    )
    sizes, rights, overflows = zip(*cells, strict=True)
    assert (len(cells) > 169, min(sizes), max(overflows)) == (True, 13, 0)
    assert max(rights) <= tour.page.viewport_size["width"]
    held = tour.page.locator("#starting-hands td:has(a)").first
    name, count = re.match(r"(\w+): (\d+) hands?, .+ bb", held.locator("a").get_attribute("aria-label")).groups()
    arrow = {"up": "▲", "down": "▼", "even": "="}[held.get_attribute("class")]
    assert held.text_content() == f"{name} {arrow}{count}"
    assert held.locator("a").get_attribute("href").endswith(f"%2F{name}")
    tour.page.set_viewport_size({"width": 1248, "height": 900})  # the narrowest that shows the counts
    assert [tour.page.evaluate(_OVERFLOW_WITH_COUNT, n) for n in (88, 888, 8888, 88888)] == [0, 0, 0, 0]
    lists_behind = {"nights-behind", "hands-behind"}
    assert tour.seen == {"standings", "player-stats", "season", "season-final", "recap", *lists_behind}
