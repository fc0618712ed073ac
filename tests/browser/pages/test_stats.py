def test_stats_pages(tour):
    players = ("players/1/", "players/1/nights/", "players/1/hands/?fact=holdem/vpip")
    for path in ("", "?season=1", "?since=never", "seasons/", "seasons/1/", *players):
        tour.visit(f"{tour.club}standings/{path}")
    tour.visit(tour.club + "nights/52/recap/")
    assert tour.seen == {"standings", "player-stats", "nights-behind", "hands-behind", "seasons", "season", "recap"}
