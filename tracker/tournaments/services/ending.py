"""A deal, and paying the prizes."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from games.variants.game import listed
from tracker.clubs.errors import ConflictError, RefusedError
from tracker.clubs.models import Player, Role
from tracker.clubs.validation import check_amount
from tracker.clubs.writes import Actor, writes
from tracker.ledger import drafts
from tracker.ledger import services as book
from tracker.ledger.models import Kind
from tracker.money.prizes import MOST_FOR_ICM, by_chips, icm, in_notes
from tracker.nights.services.closing import close_at_zero
from tracker.tournaments.models import Did, Step, Tournament
from tracker.tournaments.schedule import MAX_CHIPS
from tracker.tournaments.services.play import save_action, state_of, still_in
from tracker.tournaments.services.timing import put
from tracker.tournaments.state import TournamentState
from tracker.tournaments.wording import place_words

WAYS = {"icm": "By ICM", "chips": "By chips", "evenly": "Evenly", "agreed": "As agreed"}


@dataclass(frozen=True)
class Offer:
    way: str
    stacks: Mapping[Player, int]  # for ICM and for chips; they also order the places
    amounts: Mapping[Player, int]  # as agreed
    play_for: int = 0  # kept back for the winner
    rounded: bool = False  # to the tournament's note


def _require_payable(field: TournamentState) -> None:
    if len(field.shares) > len(field.entrants):
        raise ConflictError(
            f"There are {len(field.shares)} prizes, but only {len(field.entrants)} players. Change them."
        )


def work_out(field: TournamentState, offer: Offer) -> dict[int, int]:
    """What each player who is left would get, by id. It writes nothing."""
    unit, ids = field.tournament.club.unit, [entrant.player_id for entrant in field.left]
    if field.dealt or len(ids) < 2:
        raise ConflictError("A deal has been made already." if field.dealt else "A deal needs two players or more.")
    _require_payable(field)
    prizes = [*field.prizes, *[0] * len(ids)][: len(ids)]
    stacks, amounts = (
        {still_in(field, p).player_id: n for p, n in each.items()} for each in (offer.stacks, offer.amounts)
    )
    if offer.way not in WAYS:
        raise RefusedError(f"A deal is one of: {', '.join(WAYS)}.", "way")
    if (stacks or offer.way in ("icm", "chips")) and not all(0 < stacks.get(pk, 0) <= MAX_CHIPS for pk in ids):
        raise RefusedError("Give everyone’s stack, above zero.", "stacks")
    # ICM and chips keep what is played for out of first prize, which must still be the largest.
    most = prizes[0] - prizes[1] if offer.way in ("icm", "chips") else sum(prizes) - 1
    check_amount(offer.play_for, unit, "play_for", least=0, most=max(most, 0))
    pool, prizes[0] = sum(prizes) - offer.play_for, prizes[0] - offer.play_for
    if offer.way == "agreed":
        if amounts.keys() != set(ids) or min(amounts.values()) < 0:
            raise RefusedError("Give everyone’s amount, even if it is 0.", "amounts")
        if sum(amounts.values()) != pool:
            given, whole = (unit.show(n + offer.play_for) for n in (sum(amounts.values()), pool))
            raise RefusedError(f"That adds up to {given}, but the prizes that are left come to {whole}.", "amounts")
        return {pk: amounts[pk] for pk in ids}
    if offer.way == "icm" and len(ids) > MOST_FOR_ICM:
        raise RefusedError(f"ICM is for up to {MOST_FOR_ICM} players.", "way")
    weights = [Fraction(1)] * len(ids)
    if offer.way != "evenly":
        weights = (icm if offer.way == "icm" else by_chips)(prizes, [stacks[pk] for pk in ids])
    return dict(zip(ids, in_notes(pool, weights, field.tournament.note if offer.rounded else 1), strict=True))


@writes(Role.SCORER)
def make_deal(by: Actor, tournament: Tournament, offer: Offer) -> Step:
    amounts, stacks = work_out(state_of(tournament), offer), {p.pk: n for p, n in offer.stacks.items()}
    steps = [Step(did=Did.DEAL, player_id=pk, money=money, chips=stacks.get(pk, 0)) for pk, money in amounts.items()]
    return save_action(by, tournament, steps)


@writes(Role.SCORER)
def finish(by: Actor, tournament: Tournament, pay_from_box: bool = False) -> Tournament:
    """Pay the prizes, give those who are left their own bounties, and close the night."""
    field, night = state_of(tournament), tournament.night
    if not field.is_over:
        names = [player.name for player in by.club.players.filter(pk__in=[each.player_id for each in field.left])]
        raise ConflictError(f"Still in: {listed(names)}." if len(names) > 1 else "A tournament needs two players.")
    _require_payable(field)
    for placing in field.placings:
        entrant, own = placing.entrant, tournament.bounty * (not placing.entrant.out)
        if placing.prize or not entrant.out:
            note = place_words(placing) + ", by a deal" * bool(entrant.deal) + ", with their own bounty" * bool(own)
            book.record(by, drafts.won(night.table, Kind.PRIZE, entrant.player_id, placing.prize + own), note)
    if field.clock.running:
        put(field, field.clock._replace(running=False))
    close_at_zero(by, night, pay_from_box)
    return tournament
