"""Whatever is removed from a bankroll can be put back, and saving a form unchanged changes nothing."""

from datetime import timedelta

from django.utils import timezone

from tests.bankroll.made_up import export, game, move, overview, values
from tests.forms import form_values
from tests.story import api_of, browser_of
from tracker.bankroll.importing import import_export
from tracker.bankroll.models import Entry, Upload
from tracker.bankroll.services import set_limit

ROOT = "/api/v1/bankroll/"


def everything(user):
    lists = [api_of(user).get(f"{ROOT}{path}/").json() for path in ("entries", "lines", "imports", "limits")]
    return overview(user) | {"ready": None}, lists


def test_a_removed_game_can_be_put_back(story):
    user, browser, api = story.owner, browser_of(story.owner), api_of(story.owner)
    entry = game(user, 30, place="Lou’s")
    before, path = everything(user), f"/bankroll/entries/{entry.pk}/"
    form = form_values(browser.get(path), "buy_in")
    for _ in range(2):
        assert f'action="{path}restore/"' in browser.get(browser.send(f"{path}remove/").url).text
    assert values(user)["result"] is None
    assert "Put it back before changing it" in browser.get(browser.send(path, form).url).text
    assert [browser.send(f"{path}restore/").status_code for _ in range(2)] == [302, 302]
    assert everything(user) == before

    api.delete(f"{ROOT}entries/{entry.pk}/")
    assert api.get(f"{ROOT}entries/{entry.pk}/").status_code == 404
    assert [row["id"] for row in api.get(f"{ROOT}entries/removed/").json()["results"]] == [entry.pk]
    api.post(f"{ROOT}entries/{entry.pk}/restore/")
    assert everything(user) == before


def test_an_undone_import_comes_back_with_its_edits_and_without_what_was_removed(story):
    user, browser, api = story.owner, browser_of(story.owner), api_of(story.owner)
    upload = import_export(user, None, "a.csv", export({}, {}, {}))
    edited, removed, _ = upload.entries.all()
    api.patch(f"{ROOT}entries/{edited.pk}/", {"cash_out": "500"})
    api.delete(f"{ROOT}entries/{removed.pk}/")
    before = everything(user)
    assert [browser.send(f"/bankroll/imports/{upload.pk}/undo/").status_code for _ in range(2)] == [302, 302]
    assert values(user)["result"] is None
    assert "Put back" in browser.get("/bankroll/imports/").text
    assert [row["id"] for row in api.get(f"{ROOT}imports/undone/").json()["results"]] == [upload.pk]
    assert api.post(f"{ROOT}entries/{removed.pk}/restore/").status_code == 409
    browser.send(f"/bankroll/imports/{upload.pk}/restore/")
    assert everything(user) == before


def test_putting_back_never_counts_a_game_twice(story):
    user, api = story.owner, api_of(story.owner)
    first = import_export(user, None, "a.csv", export({}, {}))
    api.post(f"{ROOT}imports/{first.pk}/undo/")
    second = import_export(user, None, "b.csv", export({}))
    api.post(f"{ROOT}imports/{first.pk}/restore/")
    assert values(user)["result"] == "60.00"
    entry = second.entries.get()
    api.delete(f"{ROOT}entries/{entry.pk}/")
    import_export(user, None, "c.csv", export({}))
    assert "back already" in api.post(f"{ROOT}entries/{entry.pk}/restore/").text
    assert values(user)["result"] == "60.00"


def test_what_was_removed_long_ago_is_deleted_by_the_next_removal(story):
    user, api, long_ago = story.owner, api_of(story.owner), timezone.now() - timedelta(days=31)
    import_export(user, None, "a.csv", export({}))
    Upload.objects.update(undone_at=long_ago)
    old, new = game(user, 1), game(user, 2)
    Entry.objects.filter(pk=old.pk).update(removed_at=long_ago)
    api.delete(f"{ROOT}entries/{new.pk}/")
    assert (list(Entry.objects.all()), Upload.objects.count()) == ([new], 0)


def test_saving_any_form_unchanged_changes_nothing(story):
    user, browser = story.owner, browser_of(story.owner)
    import_export(user, None, "a.csv", export({"netprofit": -70, "playingminutes": 127, "currency": "EUR"}))
    game(user, "12.50", place="Lou’s", note="Late", minutes=61, same_as_night=False)
    move(user, -5)
    set_limit(user, None, "USD", 5050)
    before = everything(user)
    for path in ("/bankroll/limit/", *(f"/bankroll/entries/{entry.pk}/" for entry in Entry.objects.all())):
        assert browser.send(path, form_values(browser.get(path), "currency")).status_code == 302
    assert everything(user) == before


def test_a_stale_form_keeps_a_change_made_since(story):
    user, browser = story.owner, browser_of(story.owner)
    path = f"/bankroll/entries/{(entry := game(user, 30)).pk}/"
    form = form_values(browser.get(path), "buy_in")
    api_of(user).patch(f"{ROOT}entries/{entry.pk}/", {"cash_out": "150"})
    browser.send(path, form | {"note": "Late"})
    entry.refresh_from_db()
    assert (entry.cash_out, entry.note) == (15000, "Late")
