"""The demo's funds."""

from tracker.cli.demo.club import BUY_IN, DemoClub
from tracker.funds.services import high_hands, money, setup
from tracker.ledger.models import Kind
from tracker.nights.models import Night
from tracker.nights.services import play


def start_funds(demo: DemoClub, tonight: Night) -> None:
    """A jackpot that has been paid once and is growing again tonight, and a kitty that has bought new cards."""
    by, (ana, ben, cal, *_) = demo.by, demo.players
    jackpot = setup.start_fund(by, "Jackpot", ana, per_player=BUY_IN // 10, for_high_hand=True, opening=3 * BUY_IN)
    high_hands.type_high_hand(by, jackpot, ben, "9 9 9 9 A")
    money.add_entry(by, jackpot, Kind.FUND_PAYOUT, 3 * BUY_IN // 2, ben, paid=True)
    high_hands.type_high_hand(by, jackpot, cal, "Kh Kd Kc 7s 7d")
    play.chips_to_fund(by, tonight, jackpot, BUY_IN // 5)

    kitty = setup.start_fund(by, "Kitty", ben, opening=BUY_IN)
    money.add_entry(by, kitty, Kind.FUND_PAYMENT, BUY_IN // 4, cal, paid=True)
    money.add_entry(by, kitty, Kind.FUND_COST, 3 * BUY_IN // 4, ana, paid=True, note="Two new decks")
