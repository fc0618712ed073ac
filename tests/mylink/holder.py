"""Someone with a player's link and no account."""

from django.urls import reverse

from tests.story import Browser
from tracker.mylink.services import make_link


def link_of(story, name, by=None, **choices):
    return make_link(by or story.by, story.player(name), **choices)


class Holder:
    def __init__(self, story, name, **choices):
        self.link, self.browser = link_of(story, name, **choices), Browser()
        self.token = self.link.token
        self.url = reverse("my-link", args=[self.token])

    def get(self, path=""):
        return self.browser.get(self.url + path)

    @property
    def works(self):
        return {200: True, 404: False}[self.get().status_code]

    def tap(self, path, **fields):
        return self.browser.send(self.url + path, fields, htmx=True)

    def mark(self, state, **fields):
        return self.tap(f"plan/{state.line.pk}/pay/", **{"left": state.left} | fields)
