"""Listing the nights or the hands from which a figure was calculated."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import QueryDict

from tracker.clubs.errors import RefusedError
from tracker.clubs.roster import Roster
from tracker.hands.models import LISTED, Hand
from tracker.hands.records import Record
from tracker.hands.visibility import may_see_unshown_cards
from tracker.money.amounts import Unit
from tracker.stats.digests import chip_worth
from tracker.stats.facts import nets_of, transfers
from tracker.stats.figures import duration
from tracker.stats.filters import StatsFilter, check_game
from tracker.stats.game_keys import TOURNAMENT, UNLOGGED, game_title
from tracker.stats.league_nights import LeagueNight, league_nights
from tracker.stats.models import Digest, Result
from tracker.stats.totals import Played, band

HANDS_PER_PAGE = 30


@dataclass
class NightRow:
    night_id: int
    date: date
    game: str
    stakes: int
    played: Played
    league: LeagueNight | None = None

    @property
    def game_title(self) -> str:
        return game_title(self.game)

    @property
    def duration(self) -> str:
        return duration(self.played.seconds)


class NightsFilterForm(forms.Form):
    only = forms.ChoiceField(choices=[(each, each) for each in ("won", "timed", "bought")], required=False)
    first = forms.DateField(input_formats=["%Y-%m-%d"], required=False)
    last = forms.DateField(input_formats=["%Y-%m-%d"], required=False)
    by_game = forms.CharField(required=False)
    by_stakes = forms.IntegerField(min_value=0, required=False)
    by_weekday = forms.IntegerField(min_value=0, max_value=6, required=False)
    by_band = forms.IntegerField(required=False)

    def matches(self, row: NightRow) -> bool:
        params, played, result = self.cleaned_data, row.played, row.played.result or 0
        has = {"by_game": row.game or UNLOGGED, "by_stakes": row.stakes, "by_weekday": row.date.weekday()}
        has["by_band"] = band(result, row.stakes) if row.stakes else ""
        return (
            all(params[name] in (None, "", value) for name, value in has.items())
            and bool({"won": result > 0, "timed": played.seconds, "bought": played.bought, "": True}[params["only"]])
            and (params["first"] or date.min) <= row.date <= (params["last"] or date.max)
        )


def _results(stats_filter: StatsFilter, roster: Roster, player_id: int) -> QuerySet[Result]:
    rows = Result.objects.filter(stats_filter.scope.as_q("digest__"), player__in=roster.ids_of(player_id))
    return rows.order_by("-digest__date", "-digest__night", "pk")


def nights_for_figure(stats_filter: StatsFilter, roster: Roster, player_id: int, query: QueryDict) -> list[NightRow]:
    """Newest first. A list of tournaments alone has each one's place and league points."""
    form = NightsFilterForm(query)
    for name, errors in form.errors.items():
        raise RefusedError(f"The filter “{name}” is wrong. {errors[0]}", name)
    check_game(form.cleaned_data["by_game"], "by_game")
    found: dict[int, NightRow] = {}
    columns = [*(f"digest__{name}" for name in ("night", "date", "game", "stakes")), "result", "bought", "seconds"]
    rows = _results(stats_filter, roster, player_id).exclude(result=None).values_list(*columns)
    for night_id, day, game, stakes, *own in rows:
        found.setdefault(night_id, NightRow(night_id, day, game, stakes, Played())).played.add(*own)
    if TOURNAMENT in (form.cleaned_data["by_game"], stats_filter.scope.game):
        for each in league_nights(stats_filter, roster, player_id):
            if each.night_id in found:
                found[each.night_id].league = each
    return list(filter(form.matches, found.values()))


def hands_for_figure(
    stats_filter: StatsFilter, roster: Roster, player_id: int, facts: Sequence[str], viewer: int | None, page: str
) -> tuple[list[Hand], int, bool]:
    """A page of the hands that have any of these facts, newest first; its number; and whether more follow."""
    if not facts:
        raise RefusedError("Say which figure’s hands to list.", "fact")
    if not (page.isascii() and page.isdigit() and 0 < int(page[:7]) < 10**6):
        raise RefusedError("The page must be a whole number from 1.", "page")
    if any("/held/" in fact for fact in facts) and not may_see_unshown_cards(roster, viewer, player_id):
        raise PermissionDenied("Cards that were never shown are seen only by their holder.")
    wanted = {*facts, *(f"vs/{pk}" for pk in _rival_ids(roster, facts))}

    def places() -> Iterator[tuple[int, int]]:
        for digest_id, marks in _results(stats_filter, roster, player_id).values_list("digest", "marks").iterator(20):
            bits = 0
            for fact in wanted & marks.keys():
                bits |= int(marks[fact], 16)
            yield from ((digest_id, place) for place in reversed(range(bits.bit_length())) if bits >> place & 1)

    start = (int(page) - 1) * HANDS_PER_PAGE
    found = list(islice(places(), start, start + HANDS_PER_PAGE + 1))
    ids = dict(Digest.objects.filter(pk__in={pk for pk, _ in found}).values_list("pk", "hands"))
    order = [ids[pk][place] for pk, place in found[:HANDS_PER_PAGE] if pk in ids]
    hands = stats_filter.club.hands.filter(LISTED).select_related("night__club").in_bulk(order)
    return [hands[pk] for pk in order if pk in hands], int(page), len(found) > HANDS_PER_PAGE


def _rival_ids(roster: Roster, facts: Sequence[str]) -> set[int]:
    """The players whom these facts name as rivals, with those who are merged into them."""
    return {pk for pk in roster.everyone if f"vs/{roster[pk].pk}" in facts}


@dataclass(frozen=True)
class HandRow:
    hand: Hand
    title: str
    unit: Unit  # of the pot and the net
    pot: int
    net: int
    between: int | None  # in a head-to-head list, what the player took from the rival, in the club's money


def hand_rows(hands: Sequence[Hand], roster: Roster, player_id: int, facts: Sequence[str]) -> list[HandRow]:
    own, rivals = set(roster.ids_of(player_id)), _rival_ids(roster, facts)
    rows = []
    for hand in hands:
        assert hand.night  # it is listed
        record, locale = Record.from_json(hand.record), hand.night.club.locale
        ruling = record.judge(locale)
        nets, between = nets_of(ruling), None
        if rivals and (worth := chip_worth(hand.night, hand, record)):
            moved = ((record.player_ids[a], record.player_ids[b], amount) for a, b, amount in transfers(ruling, worth))
            between = sum(amount for one, other, amount in moved if one in own and other in rivals)
        net = sum(amount for pk, amount in zip(record.player_ids, nets, strict=False) if pk in own)
        rows.append(HandRow(hand, record.hand.game.title, record.unit(locale), record.pot(ruling), net, between))
    return rows
