import gzip

import pytest
from django.apps import apps
from django.db.models import BinaryField

from games import Blinds, Holdem, OtherGame, Splits, parse_cards
from tests.bankroll.made_up import game
from tests.formats.reading import SAMPLES
from tests.story import Browser, Story, api_of, browser_of, ledger, run_jobs
from tracker.clubs import accounts, leaving, services
from tracker.clubs.models import Role
from tracker.clubs.writes import Actor
from tracker.exports.club_file.writer import write_club_file
from tracker.hands.records import Record
from tracker.hands.services import live, recording
from tracker.imports import hand_services
from tracker.imports import services as imports
from tracker.imports.models import Source
from tracker.settleup.services.options import change_handles

PASSWORD = {"password": "four-flush-river"}


@pytest.fixture
def zelda(story):
    user = accounts.sign_up(services.invite(story.by, Role.SCORER), "Zelda", "zelda", **PASSWORD)
    return Actor.of(accounts.change_email(user, "zelda@example.test", True, True), story.club.pk)


def tables_with(text):
    """Uploaded files aside, which are kept as they came."""

    def stored(model):
        names = [field.attname for field in model._meta.fields if not isinstance(field, BinaryField)]
        return str(list(model._default_manager.values_list(*names))).casefold()

    return {model._meta.label for model in apps.get_models() if text in stored(model)}


def test_someone_who_leaves_loses_access_at_once_and_their_debt_stays(story, zelda):
    story.played(Zelda=-30, Ana=30)
    phone, api = browser_of(zelda.user), api_of(zelda.user)
    assert phone.send(story.url("leave-club")).status_code == 302
    assert [phone.get(story.url("nights")).status_code, api.get(f"/api/v1{story.url('nights')}").status_code] == [
        404
    ] * 2
    assert story.plan == {("Zelda", "Ana"): 30}


def test_the_last_owner_must_name_another_and_nothing_is_half_done(story, zelda):
    own = services.create_club(zelda.user, "USD", services.Settings("Sundays", 2000))
    services.add_member(own, story.owner, Role.MEMBER)
    api = api_of(zelda.user)
    for answer in (api.post(f"/api/v1/clubs/{own.pk}/leave/"), api.post("/api/v1/me/delete/", PASSWORD)):
        assert (answer.status_code, "only owner of Sundays" in answer.json()["detail"]) == (409, True)
    assert (zelda.user.memberships.count(), story.club.players.filter(name="Zelda").count()) == (2, 1)


@pytest.mark.parametrize("how", ["removed", "demoted"])
def test_a_former_owner_cannot_come_back_by_a_link_that_they_saw(story, how):
    pat = story.account("Pat", Role.OWNER)
    link, member = f"/join/{services.invite(pat, Role.OWNER).token}/", pat.user.memberships.get()
    if how == "removed":
        services.remove_member(story.by, member)
    else:
        services.change_member(story.by, member, Role.MEMBER, None)
    assert Browser().get(link).status_code == 404


def test_deleting_an_account_needs_its_password(zelda):
    assert "not your password" in browser_of(zelda.user).send("/account/delete/", {"password": "wrong"}).text
    assert zelda.user.memberships.exists()


def test_a_deleted_account_leaves_an_unnamed_player_and_the_same_books(story, zelda):
    by, player = story.by, story.player("Zelda")
    story.played(Zelda=-30, Ana=20, Ben=10)
    story.settle_by(pay_links=True)
    change_handles(zelda, player, {"venmo": "zelda-made-up"})
    services.add_alias(by, player, "Zelda F")
    imports.confirm(zelda, imports.upload(zelda, [("a.csv", ledger(zelda99=-500, Ana=500))]), True, False)
    services.merge(by, story.player("zelda99"), player)
    hand_services.upload(zelda, [("h.phh", SAMPLES["hand.phh"].replace("Ana folds", "Zelda").encode())], "none")
    night = story.start("Zelda Ana")
    held = (("Zelda", "3c4c", 200), ("Ana", "TcTd", 0))
    parts = [recording.ShowdownSeat(story.seat(name), parse_cards(cards), 100, paid=paid) for name, cards, paid in held]
    recording.log_showdown(zelda, night, Splits(), (), parts)
    recording.log_winners(zelda, night, OtherGame({"Zelda": 1}), [story.seat("Zelda")], 500)
    live.begin(zelda, night, live.Deal(Holdem(), dict.fromkeys(night.seats.all(), 2000), Blinds(25, 50)))
    game(zelda.user, 5, place="Zelda’s kitchen")
    Browser().send("/sign-in/", {"username": "zelda", "password": "wrong"})
    phone, other_phone, api = browser_of(zelda.user), browser_of(zelda.user), api_of(zelda.user)
    run_jobs()

    def verdicts():
        return [Record.from_json(hand.record).judge("en_US").verdict for hand in story.club.hands.all()]

    before = verdicts()
    assert sum("Zelda" in str(hand.record) for hand in story.club.hands.all()) == 3

    assert phone.send("/account/delete/", PASSWORD).status_code == 302
    run_jobs()
    assert tables_with("zelda") == set()
    assert story.balances == {"Unnamed 1": -35, "Ana": 25, "Ben": 10}
    assert story.plan == {("Unnamed 1", "Ana"): 25, ("Unnamed 1", "Ben"): 10}
    assert verdicts() == before
    assert (other_phone.get("/account/").status_code, api.get("/api/v1/me/").status_code) == (302, 401)
    assert Browser().send("/sign-in/", {"username": "zelda"} | PASSWORD).status_code == 200
    host = browser_of(story.owner)
    for url in (story.url("night", night.pk), story.url("logger", night.pk), story.url("hands")):
        assert "Unnamed 1" in host.get(url).text
    assert b"zelda99" in bytes(Source.objects.get().content)
    lines = gzip.decompress(write_club_file(by).read()).lower().splitlines()
    assert [line for line in lines if b"zelda" in line and b"import_file" not in line] == []


def test_a_club_that_they_left_earlier_forgets_them_too_unless_someone_else_now_plays_as_them(story, zelda):
    other = Story()
    services.add_member(other.club, zelda.user, Role.MEMBER)
    for club in (story.club, other.club):
        leaving.leave(Actor.of(zelda.user, club.pk))
    other.account("Zelda")
    leaving.delete_account(zelda.user, **PASSWORD)
    assert [[player.name for player in each.club.players.all()] for each in (story, other)] == [
        ["Ana", "Unnamed 1"],
        ["Ana", "Zelda"],
    ]


def test_when_the_last_account_goes_the_site_is_new_again(db):
    user = accounts.sign_up(accounts.first_account_invitation(), "Ana", "ana", **PASSWORD)
    club = services.create_club(user, "USD", services.Settings("Fridays", 2000))
    link = f"/join/{services.invite(Actor.of(user, club.pk), Role.OWNER).token}/"
    leaving.delete_account(user, **PASSWORD)
    assert Browser().get(link).status_code == 404
    assert accounts.sign_up(accounts.first_account_invitation(), "Ana", "ana", "x").memberships.get().club == club
