"""Payments, and the options that shape a plan."""

from tracker.exports.club_file.declarations import Importing, Key, RowType, Section, keys
from tracker.exports.club_file.validation import require
from tracker.ledger.models import Kind
from tracker.money.pay_links import PROVIDERS
from tracker.settleup.models import Checkpoint, Handle, Line, Mail, Options, Pair, Payment, Plan

_NEW_PLAN = "A new plan is made from the balances."


def _check_handle(handle: Handle, importing: Importing) -> None:
    provider = PROVIDERS[handle.provider]
    require(provider.takes(importing.club.currency), "That provider does not take the club’s currency.")
    handle.handle = provider.tidy(handle.handle)


def _audit(importing: Importing) -> None:
    strays = importing.club.payments.exclude(entry__kind__in=[Kind.PAYMENT, Kind.FORGIVEN])
    require(not strays.exists(), "A payment names an entry of another kind.")


SECTION = Section(
    rows=[
        RowType(
            "payment",
            Payment,
            [*keys("entry answer answered_by answered_at"), Key("undo_unseen", since=2, older=False)],
            left_out={"line": _NEW_PLAN},
        ),
        RowType("options", Options, keys("banker round_to pay_links")),
        RowType("pair", Pair, keys("bond first second")),
        RowType("handle", Handle, keys("player provider handle holder"), check=_check_handle),
    ],
    left_out={
        Plan: _NEW_PLAN,
        Line: _NEW_PLAN,
        Checkpoint: _NEW_PLAN,
        Mail: "It records an email to an account, and accounts do not move.",
    },
    audit=_audit,
)
