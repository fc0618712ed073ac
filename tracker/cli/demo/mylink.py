"""The demo's players' links. Each is under Players, on the player's page."""

from tracker.cli.demo.club import DemoClub
from tracker.mylink.access import acting_through
from tracker.mylink.services import make_link
from tracker.settleup.services.payments import pay_line
from tracker.settleup.services.plans import refresh_plan
from tracker.settleup.tabs import settling


def hand_out_links(demo: DemoClub) -> None:
    """Everyone but the owner has one, and one of them has used it to say that half of a debt is sent."""
    others = [player for player in demo.players if player.pk != demo.by.player_id]
    links = {player: make_link(demo.by, player, can_join=True) for player in others}
    refresh_plan(demo.club)
    lines = [each for each in settling(demo.club).lines if each.line.payer in links and each.line.payee in links]
    if lines:
        with acting_through(links[lines[-1].line.payer], None) as by:
            pay_line(by, lines[-1].line, amount=(lines[-1].left + 1) // 2)
