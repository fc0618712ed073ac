import re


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
    lists_behind = {"nights-behind", "hands-behind"}
    assert tour.seen == {"standings", "player-stats", "season", "season-final", "recap", *lists_behind}
