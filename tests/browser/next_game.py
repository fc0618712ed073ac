"""What people do between planning a game and sitting down to it."""

import re
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.thumb import double_tap, tap
from tracker.nights.models import Night


def plan_tonight(story, host, seats, place="Ben’s"):
    """From Home, plan a weekly game that starts in two hours. The club's zone is UTC."""
    start = timezone.now() + timedelta(hours=2)
    host.goto(story.url("club-home"))
    tap(host.get_by_role("link", name="Plan the next game"))
    fields = {"Date": f"{start:%Y-%m-%d}", "Time": f"{start:%H:%M}", "Place": place, "Seats": str(seats)}
    for label, value in fields.items():
        host.get_by_label(label, exact=True).fill(value)
    host.get_by_label("Repeats").select_option("weekly")
    tap(host, "Plan it")


def link_in_the_message(host):
    tap(host, "Tell the chat")
    return re.search(r"http\S+", host.get_by_label("The message").input_value())[0]


def open_as(phone, link, name):
    phone.goto(link)
    tap(phone, name)
    return phone


def answer_button(phone, choice):
    return phone.locator(".switch").get_by_role("button", name=choice, exact=True)


def is_told(phone, words):
    expect(phone.get_by_role("heading", name=words)).to_be_visible()


def bring(phone, guest, late=False):
    tap(phone.get_by_text("Late, or bringing a guest?"))
    phone.get_by_label("Bringing a guest? Their name").fill(guest)
    phone.get_by_label("Will be late").set_checked(late)
    tap(phone, "Save")


def come_back_in_an_hour(phone):
    phone.evaluate("""() => {
        const left = Date.now();
        for (const [hidden, now] of [[true, left], [false, left + 3600_000]]) {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            Date.now = () => now;
            document.dispatchEvent(new Event("visibilitychange"));
        }
    }""")


def start_from_home(story, host):
    host.goto(story.url("club-home"))
    tap(host, "Start the night")
    tap(host, "Start the night")
    story.night = story.club.nights.get()
    return story.night


@dataclass
class Evening:
    night: Night
    phones: dict  # by name, with no account


def from_plan_to_table(story, host, new_phone, check=lambda page: None):
    """Ends with `host` at the table, where Ana, Cy, Di and Di's guest Jo have seats and have not bought in.

    `check` is called with each kind of page on the way.
    """
    for name in ("Ben", "Cy", "Di"):
        story.player(name)
    plan_tonight(story, host, seats=4)
    link = link_in_the_message(host)
    check(host)

    host.goto(story.url("club-home"))
    tap(answer_button(host, "In"))
    expect(host.locator("#next-game")).to_contain_text("1 of 4 seats")
    check(host)

    phones = {name: open_as(new_phone(), link, name) for name in ("Ben", "Di", "Cy")}
    ben, di, cy = phones.values()
    double_tap(answer_button(ben, "In"))
    is_told(ben, "Ben has a seat")
    tap(answer_button(di, "In"))
    bring(di, "Jo", late=True)
    tap(answer_button(cy, "In"))  # on a page that still showed free seats
    is_told(cy, "Cy is number 1 on the waiting list")
    check(cy)

    ben.context.set_offline(True)
    answer_button(ben, "Out").tap()
    expect(ben.locator("#status")).to_contain_text("No signal, so nothing was sent.")
    ben.context.set_offline(False)
    tap(answer_button(ben, "Out"))
    come_back_in_an_hour(cy)
    is_told(cy, "Cy has a seat")
    return Evening(start_from_home(story, host), phones)
