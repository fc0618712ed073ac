"""`homegame standings`"""

import json
from argparse import Namespace

from tracker.cli.database import find_club, open_site
from tracker.cli.terminal import UsageError, say, say_table


def run(args: Namespace) -> int:
    with open_site():
        from tracker.clubs.models import Club
        from tracker.ledger.queries import balances
        from tracker.stats.standings import build_standings

        club = find_club(args.club)
        if club is None:
            there = ", ".join(club.name for club in Club.objects.all()) or "none"
            raise UsageError(f"There is no club called {args.club}. The clubs here: {there}.")
        owed = {player.name: amount for player, amount in balances(club).items()}
        played = build_standings(club)
        rows = [(row["name"], row["nights"], row["result"], owed.pop(row["name"], 0)) for row in played]
        rows += [(name, 0, 0, amount) for name, amount in owed.items()]

    plain, show = club.unit.plain, club.unit.show
    if args.json:
        players = [{"name": name, "nights": n, "result": plain(r), "balance": plain(b)} for name, n, r, b in rows]
        say(json.dumps({"players": players}))
    elif rows:
        table = [(name, n, show(r, signed=True), show(b, signed=True)) for name, n, r, b in rows]
        say_table(["Player", "Nights", "Result", "Balance"], table)
    else:
        say(f"{club} has no closed nights yet.")
    return 0
