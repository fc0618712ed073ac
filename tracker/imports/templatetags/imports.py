from django import template

from tracker.imports.amounts import FileAmount
from tracker.imports.readers.choices import KINDS, LAYOUT_NAMES
from tracker.imports.readers.parts import Item, ParsedSheet
from tracker.imports.tallies import for_night

register = template.Library()
register.simple_tag(for_night, name="tally_of")
register.filter("figures_in", FileAmount.figures)


@register.filter
def layout_of(part: ParsedSheet) -> str:
    return LAYOUT_NAMES[part.layout] if part.layout else "Not read"


@register.filter
def kind_of(item: Item) -> str:
    return KINDS[item.kind]
