"""The pages as a tired host uses them: twice, late, from a stale page, and wrongly."""

from tests.funds.jar import Jar, all_faults
from tests.hands.screen import words
from tests.story import api_of, browser_of
from tracker.ledger.models import Entry


def test_a_payout_sent_twice_from_a_stale_page_or_for_too_much_is_made_once(story):
    jar, phone = Jar(story, opening=40), browser_of(story.owner)
    url, half = jar.url("new-fund-entry", "pay-out"), {"player": story.player("Ben").pk, "amount": "20", "seen": 4000}
    assert "has only $40.00 to pay out" in phone.send(url, half | {"amount": "41"}).text
    assert [phone.send(url, half | {"key": "same"}).status_code for _ in range(2)] == [302, 302]
    stale = phone.send(url, half)
    assert "has changed since you looked, and holds $20.00" in stale.text
    assert (jar.holds, stale.context["form"]["seen"].value()) == (20, "2000")


def test_an_entry_is_changed_removed_and_put_back_from_its_page(story):
    jar, phone = Jar(story), browser_of(story.owner)
    entry = jar.add("payment", 5, "Ben")
    url, fields = story.url("fund-entry", entry.pk), {"player": story.player("Ben").pk, "amount": "5"}
    phone.send(url, fields)
    assert Entry.objects.count() == 1
    phone.send(url, fields | {"amount": "7", "note": "Late fine"})
    stale = phone.get(phone.send(url, fields | {"amount": "9"}).url)
    assert "changed or removed since you looked" in stale.text
    latest = stale.context["item"].entry.pk
    for route, holds in (("remove-fund-entry", 0), ("restore-fund-entry", 7)):
        for _ in range(2):
            assert phone.send(story.url(route, latest)).status_code == 302
            assert jar.holds == holds
    listed = phone.get(jar.url()).context["entries"]
    assert [(item.words, item.entry.latest_note) for item in listed] == [("Ben pays $7.00 into Jackpot", "Late fine")]


def test_at_a_closed_night_it_asks_about_the_gap_and_shows_whose_money_moves(story):
    jar, phone = Jar(story), browser_of(story.owner)
    night = story.start("Ana Ben")
    story.count(Ana=10, Ben=30)
    story.close()
    url, fields = jar.url("new-fund-entry", "chips"), {"amount": "4", "night": night.pk}
    assert "The count is $4.00 over" in phone.send(url, fields).text
    asked = phone.send(url, fields | {"gap_to": story.seat("Ben").pk})
    assert "Ana Result +$2.00 +$4.00 Ben Result" in words(asked.text)
    assert jar.holds == 0
    for _ in range(2):
        phone.send(url, dict(asked.context["sent_fields"]) | {"confirmed": "yes", "key": "same"})
    assert (jar.holds, story.balances, all_faults(story.club)) == (4, {"Ana": -6, "Ben": 6}, [])
    assert (
        story.url("fund-entry", Entry.objects.get(kind="fund_chips").pk) in phone.get(story.url("night", night.pk)).text
    )


def test_saving_the_settings_or_a_nights_amounts_unchanged_changes_nothing(story):
    jar, phone = Jar(story, per_player=2, for_high_hand=True), browser_of(story.owner)
    night = story.start("Ana Ben")
    before = Entry.objects.count(), list(story.club.funds.values()), list(story.club.levies.values())
    for url in (jar.url("fund-settings"), story.url("levy", night.pk, jar.it.pk)):
        form = phone.get(url).context["form"]
        sent = {field.name: "on" if field.value() is True else field.value() for field in form if field.value()}
        assert phone.send(url, sent).status_code == 302
    assert (Entry.objects.count(), list(story.club.funds.values()), list(story.club.levies.values())) == before
    assert (
        "a fund called jackpot already"
        in phone.send(story.url("new-fund"), {"name": "jackpot", "holder": story.by.player_id}).text
    )


def test_a_jackpot_through_the_api(story):
    api, club, ben = api_of(story.owner), f"/api/v1/clubs/{story.club.pk}/", story.player("Ben").pk
    new = {"name": "Jackpot", "holder": story.by.player_id, "per_player": "2", "for_high_hand": True}
    fund = f"{club}funds/{api.post(f'{club}funds/', new).json()['id']}/"
    night = story.start("Ana Ben")
    shown = api.post(f"{fund}high-hand/", {"player": ben, "cards": "K K K K 9"}).json()
    assert (shown["holds"], shown["hand_to_beat"]["words"]) == ("4.00", "four kings")
    payout = {"kind": "fund_payout", "player": ben, "amount": "5", "night": night.pk}
    assert api.post(f"{fund}entries/", payout).json() == {"amount": ["Jackpot has only $4.00 to pay out."]}
    api.post(f"{fund}entries/", payout | {"amount": "4"})
    assert [each["change"] for each in api.get(f"{fund}entries/").json()["results"]] == ["-4.00", "4.00"]
    assert [(each["holds"], each["hand_to_beat"]) for each in api.get(f"{club}funds/").json()["results"]] == [
        ("0.00", None)
    ]
