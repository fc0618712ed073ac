"""A club of the full sample with what format version 2 added: funds, own games, corrections and more kinds of link."""

from tests.frozen.sample_site import BOARD, Club

ADDRESS = "1 Made-up Street"


def add_club(site):
    club = site.clubs["eur"] = Club(site.api, "Lisbon", currency="EUR", buy_in="20", smallest_chip="0.25")
    night = club.cash_night("Ana Ben Cy")
    fund = site.api.post(f"{club.path}funds/", name="Jackpot", holder=club.player("Ana"), for_high_hand=True)
    fund = f"{club.path}funds/{fund['id']}/"
    site.api.post(f"{fund}entries/", kind="fund_payment", player=club.player("Ben"), amount="5")
    site.api.post(f"{fund}high-hand/", player=club.player("Cy"), cards="9c 9d 9h 9s 2d")
    play(club, night)
    site.api.post(
        f"{club.path}expenses/", what="Cards", payer=club.player("Cy"), amount="3", among=[club.player("Ben")]
    )
    share(site, club, site.api.get(night.path)["date"])


def play(club, night):
    ana, ben, cy = map(club.player, ("Ana", "Ben", "Cy"))
    own = club.api.post(f"{club.path}games/", game="holdem", name="Lisbon Twos", changes={"wild": ["2"]})
    night.showdown(own["game"], {"Ana": "Ah As", "Ben": "2h Jd"}, board=BOARD)
    night.showdown("deuces-wild", {"Ana": "Ah As Ad 5d 6c", "Ben": "9h 9d 2c 2s Qd"})
    night.post("loans/", lender=ana, borrower=ben, amount="4")
    night.post("side-bets/", loser=cy, winner=ana, amount="1.50")
    night.post(f"seats/{night.seats['Ben']}/buy-chips/", seller=night.seats["Cy"], amount="5", paid=True)
    night.close({"Ana": "35", "Ben": "10", "Cy": "15"})
    forgotten = {"action": "add", "kind": "buy_in", "player": cy, "amount": "20"}
    night.post("correct/", changes=[forgotten], share_gap="evenly")


def share(site, club, night_date):
    def link(what, path, shows, hides=(), **body):
        site.link(what, site.api.post(club.path + path, **body)["link"].removeprefix(site.url), shows, hides)

    link("A player's own link", f"players/{club.player('Ben')}/links/", ["Ben", club.name])
    season = site.api.post(f"{club.path}seasons/", name="So far", start="2025-01-01", end=night_date)
    link("A league", f"seasons/{season['id']}/link/", ["So far", "Ana"])
    game = site.api.post(
        f"{club.path}scheduled-games/", date="2028-06-02", time="19:30", place="The cellar", address=ADDRESS, seats=6
    )
    site.api.post(f"{club.path}scheduled-games/{game['id']}/answers/", player=club.player("Cy"), choice="in")
    link("A scheduled game", f"scheduled-games/{game['id']}/link/", [club.name], [ADDRESS])
    link("A calendar feed", "scheduled-games/feed/", ["VCALENDAR"])
