from decimal import Decimal

from django import template

from tracker.clubs.models import Club
from tracker.imports.forms import both_ways
from tracker.imports.readers.choices import KINDS, LAYOUTS
from tracker.imports.readers.parts import Item, ParsedSheet
from tracker.imports.services import in_money
from tracker.imports.tallies import for_night
from tracker.money.amounts import Unit
from tracker.web.templatetags import signed

register = template.Library()
register.simple_tag(for_night, name="tally_of")
register.filter(both_ways)


@register.simple_tag
def net_of(item: Item, net: Decimal, club: Club) -> str:
    """A ledger's is shown as the file has it, since its unit is still to be chosen."""
    if not item.part.is_ledger:
        return signed(in_money(net, club, False), club.unit)
    places = max(0, -int(net.normalize().as_tuple().exponent))
    return signed(int(net.scaleb(places)), Unit(None, club.locale, places))


@register.filter
def layout_of(part: ParsedSheet) -> str:
    return LAYOUTS.get(part.layout, "A PokerNow ledger") if part.layout else "Not read"


@register.filter
def kind_of(item: Item) -> str:
    return KINDS[item.kind]
