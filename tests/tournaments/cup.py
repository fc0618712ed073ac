"""A made-up tournament, for tests that read as stories."""

from tests.story import cents, dollars
from tracker.tournaments.deals import Offer
from tracker.tournaments.services import corrections, ending, play, setup
from tracker.tournaments.state import TournamentState


class Cup:
    def __init__(self, story, names, entered=True, **terms):
        self.story, self.by = story, story.by
        self.it = setup.set_up(story.by, setup.Terms(**{"buy_in": 2000, "stack": 5000} | terms), guests=names.split())
        self.night = story.night = self.it.night
        if entered:
            play.enter(self.by, self.it, list(self.night.seats.all()))

    @property
    def state(self):
        self.it.refresh_from_db()
        return TournamentState(self.it)

    def seat(self, name):
        return self.night.seats.get(player__name=name)

    def out(self, names="", by=None, **stacks):
        """Those in `names` go out one after another, and those with stacks together."""
        player, taker = self.story.player, by and self.story.player(by)
        for name in names.split():
            play.knock_out(self.by, self.it, [play.Bust(player(name), taker)])
        if stacks:
            play.knock_out(self.by, self.it, [play.Bust(player(name), taker, n) for name, n in stacks.items()])

    def offer(self, way, play_for=0, rounded=False, **numbers):
        given = {self.story.player(name): cents(n) if way == "agreed" else n for name, n in numbers.items()}
        return Offer(way, *(({}, given) if way == "agreed" else (given, {})), cents(play_for), rounded)

    def finish(self):
        ending.finish(self.by, self.it)

    @property
    def places(self):
        names = dict(self.story.club.players.values_list("pk", "name"))
        return {names[each.entrant.player_id]: (each.first, dollars(each.prize)) for each in self.state.placings}

    def event(self, kind, name, index=0):
        """The id of this player's entry, rebuy, add-on or knockout."""
        pk = self.story.player(name).pk
        return [each.step.pk for each in self.state.events if (each.kind, each.player_id) == (kind, pk)][index]

    def correct(self, *changes, **options):
        return corrections.correct(self.by, self.it, changes, **options)

    def url(self, name="night", *ids):
        return self.story.url(name, self.night.pk, *ids)

    def at_table(self, table):
        names = dict(self.story.club.players.values_list("pk", "name"))
        return sorted(names[pk] for pk, place in self.state.seated.items() if place[0] == table)
