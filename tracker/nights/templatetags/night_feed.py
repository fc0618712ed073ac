from django import template

from tracker.clubs.writes import Actor
from tracker.nights.feed import FeedItem, feed_items, words
from tracker.nights.sheet import NightSheet

register = template.Library()
register.simple_tag(words, name="entry_words")


@register.simple_tag
def feed_of(sheet: NightSheet, by: Actor | str | None) -> list[FeedItem]:
    """A shared link has no `by`, and gets no notes."""
    return feed_items(sheet, private=bool(by))
