from django import template

from tracker.hands.frames import frames

register = template.Library()
register.simple_tag(frames)
