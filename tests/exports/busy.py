"""A made-up club with a row of every kind."""

from datetime import date

from games import Blinds, Holdem
from tests.formats.reading import SAMPLES
from tests.mylink.holder import link_of
from tests.schedule.planned import plan
from tests.story import ledger, run_jobs
from tests.tournaments.cup import Cup
from tracker.clubs import services as clubs
from tracker.funds.services.high_hands import type_high_hand
from tracker.funds.services.money import add_entry
from tracker.funds.services.setup import set_levy, start_fund
from tracker.hands.models import MiddleShare
from tracker.hands.services import calling, live, own_games
from tracker.imports import hand_services
from tracker.imports import services as imports
from tracker.ledger.services import edit_note
from tracker.mylink.access import actor_of
from tracker.nights.services import closing, play, seating
from tracker.schedule.services import answers
from tracker.settleup.services import costs, options, payments
from tracker.stats.services import seasons
from tracker.tournaments.schedule import Level
from tracker.tournaments.services import setup
from tracker.tournaments.services.timing import move_clock


def busy_club(story):
    by, player = story.by, story.player
    clubs.change_chip_set(by, [("Red", 100)])
    imports.confirm(by, imports.upload(by, [("a.csv", ledger(Ana=500, Benny=-500))]), cents=True, paid=False)
    hand_services.upload(by, [("h", SAMPLES["stars.txt"].encode())], "paid")
    run_jobs()
    story.played(Ana=-35, Ben=35)
    clubs.merge(by, player("Benny"), player("Ben"))
    story.settle_by(nightly=True, round_to=1, pay_links=True)
    options.add_pair(by, player("Ben"), player("Cy"), "apart")
    options.change_handles(by, player("Ben"), {"venmo": "ben-made-up"})
    night = story.start("Ana Cy Zoë", cash="Cy")
    seating.change_tab(by, story.seat("Zoë"), player("Ana"), guest=True)
    deal = live.Deal(Holdem(), {story.seat(name): 2000 for name in ("Ana", "Cy")}, Blinds(25, 50))
    live.finish(by, live.act(by, live.begin(by, night, deal), "fold"), True)
    calling.call_game(by, night, own_games.add_game(by, Holdem().changed(name="Cy’s", wild=["2"])).game)
    MiddleShare.objects.create(
        club=story.club, night=night, player=player("Cy"), amount=100, at=night.hands.get().logged_at
    )
    edit_note(by, play.buy_in(by, story.seat("Cy")), "Late")
    costs.add_expense(by, "Pizza", player("Cy"), 1000, [player("Ana"), player("Zoë")], night=night)
    story.count(Ana=50, Cy=25, Zoë=0)
    story.close(share_gap="winners")
    closing.reopen(by, night)
    story.count(Zoë=5)
    story.close()
    payments.pay_line(by, story.lines[0].line, amount=700)
    payments.pay(actor_of(link_of(story, "Cy")), player("Cy"), player("Ana"), 1, night)
    cup = Cup(story, "Ana Ben Di", bounty=100)
    setup.change_levels(by, cup.it, [Level(20, 100, 200)], "Ours")
    move_clock(by, cup.it, "start")
    cup.out("Di Ana", by="Ben")
    cup.finish()
    seasons.add_award(by, seasons.add_season(by, "Spring", date(2025, 3, 1)), "Best bluff", player("Ben"))
    answers.answer(by, plan(story, repeat="monthly", place="Cy’s"), player("Ben"), "in", late=True, guest="Jo")
    jackpot = start_fund(by, "Jackpot", player("Ana"), per_player=200, for_high_hand=True, opening=500)
    set_levy(by, jackpot, story.start("Ana Cy"), excused=[player("Cy")])
    type_high_hand(by, jackpot, player("Cy"), "K K K K 9")
    add_entry(by, jackpot, "fund_payout", 300, player("Cy"), paid=True)
    return story
