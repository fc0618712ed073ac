"""A made-up fund, for tests that read as stories. Amounts here are whole dollars, or decimal text."""

from tests.story import cents, dollars
from tracker.funds.audit import club_faults
from tracker.funds.presenter import shown_funds
from tracker.funds.services import money, setup
from tracker.ledger.audit import faults
from tracker.ledger.funds import holds
from tracker.tournaments import audit as tournaments


class Jar:
    def __init__(self, story, holder="Ana", name="Jackpot", per_player=0, per_entry=0, opening=0, **options):
        self.story, self.by = story, story.by
        amounts = {"per_player": cents(per_player), "per_entry": cents(per_entry), "opening": cents(opening)}
        self.it = setup.start_fund(story.by, name, story.player(holder), **amounts, **options)

    @property
    def holds(self):
        return dollars(holds(self.it))

    @property
    def leader(self):
        [shown] = shown_funds(self.story.club, self.it.pk)
        return shown.leader and (shown.leader.player.name, shown.leader.words)

    def add(self, kind, amount, name=None, **options):
        player = name and self.story.player(name)
        return money.add_entry(self.by, self.it, f"fund_{kind}", cents(amount), player, **options)

    def url(self, name="fund", *more):
        return self.story.url(name, self.it.pk, *more)


def all_faults(club):
    closed = club.nights.exclude(state="open").values("table")
    return [*faults(club, closed), *club_faults(club), *tournaments.club_faults(club)]
