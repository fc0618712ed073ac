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
from tracker.hands.visibility import may_see_unshown_cards
from tracker.stats.filters import GAMES, StatsFilter
from tracker.stats.models import Digest, Result
from tracker.stats.scope import UNLOGGED
from tracker.stats.totals import Played, band

HANDS_PER_PAGE = 30


@dataclass(frozen=True)
class NightRow:
    night_id: int
    date: date
    game: str
    stakes: int
    played: Played

    @property
    def game_title(self) -> str:
        return GAMES.get(self.game, "")

    @property
    def duration(self) -> str:
        hours, minutes = divmod(round((self.played.seconds or 0) / 60), 60)
        return f"{hours} h {minutes:02} min" if self.played.seconds else ""


class NightsFilterForm(forms.Form):
    only = forms.ChoiceField(choices=[(each, each) for each in ("won", "timed", "bought")], required=False)
    first = forms.DateField(input_formats=["%Y-%m-%d"], required=False)
    last = forms.DateField(input_formats=["%Y-%m-%d"], required=False)
    by_game = forms.ChoiceField(choices=GAMES.items(), required=False)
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
    """Newest first."""
    form = NightsFilterForm(query)
    for name, errors in form.errors.items():
        raise RefusedError(f"The filter “{name}” is wrong. {errors[0]}", name)
    found: dict[int, NightRow] = {}
    heads = [f"digest__{name}" for name in ("night", "date", "game", "stakes")]
    rows = (
        _results(stats_filter, roster, player_id)
        .exclude(result=None)
        .values_list(*heads, "result", "bought", "seconds")
    )
    for night_id, day, game, stakes, *own in rows:
        found.setdefault(night_id, NightRow(night_id, day, game, stakes, Played())).played.add(*own)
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
    rivals = {f"vs/{pk}": f"vs/{roster[pk].pk}" for pk in roster.everyone}
    wanted = {*facts, *(fact for fact, merged in rivals.items() if merged in facts)}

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
    hands = stats_filter.club.hands.filter(LISTED).select_related("night").in_bulk(order)
    return [hands[pk] for pk in order if pk in hands], int(page), len(found) > HANDS_PER_PAGE
