from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from tests.guard import routes
from tests.story import Story, api_of, ledger, run_jobs
from tracker.clubs.models import Club, StoredResponse
from tracker.ledger.models import Entry


@pytest.fixture
def api(story):
    return api_of(story.owner)


def club_url(story):
    return f"/api/v1/clubs/{story.club.pk}/"


def rebuy_url(story):
    return f"{club_url(story)}nights/{story.start('Ana').pk}/seats/{story.seat('Ana').pk}/buy-in/"


def test_a_whole_night(api):
    made = api.post("/api/v1/clubs/", {"name": "Sundays", "buy_in": "10", "rate_chips": 1000, "rate_money": "10"})
    club = f"/api/v1/clubs/{made.json()['id']}/"
    started = api.post(f"{club}nights/", {"guests": ["Ben", "Cy"]}).json()
    night, (ben, cy) = f"{club}nights/{started['id']}/", (seat["id"] for seat in started["table"]["seats"])
    for seat in (ben, cy, cy):
        assert api.post(f"{night}seats/{seat}/buy-in/").json()["amount"] == "10.00"

    players = [
        {"seat": ben, "cards": ["Ah", "Ad"], "contributed": "300", "paid": "0"},
        {"seat": cy, "cards": ["Kh", "Kd"], "contributed": "300", "paid": "600"},
    ]
    hand = api.post(
        f"{night}hands/", {"game": "holdem", "board": ["2c", "7d", "9h", "Js", "3s"], "players": players}
    ).json()
    assert (hand["verdict"], [player["payout"] for player in hand["players"]]) == ("mispaid", ["600", "0"])
    assert hand["players"][0]["cards"] == ["Ah", "Ad"]

    counts = [{"seat": ben, "count": "2500"}, {"seat": cy, "count": "400"}]
    assert api.post(f"{night}count/", {"counts": counts}).json()["table"]["gap"] == "-1.00"
    refused = api.post(f"{night}close/")
    assert (refused.status_code, "$1.00 short" in refused.json()["detail"]) == (409, True)
    assert api.post(f"{night}close/", {"gap_to": cy}).json()["state"] == "closed"

    assert api.get(f"{club}plan/").json()["ready"] is False
    run_jobs()
    (line,) = api.get(f"{club}plan/").json()["lines"]
    assert api.post(f"{club}plan/lines/{line['id']}/pay/").json()["amount"] == "15.00"
    assert api.get(f"{club}plan/").json()["balances"] == []
    standings = api.get(f"{club}standings/").json()["players"]
    assert [(row["name"], row["result"]) for row in standings] == [("Ben", "15.00"), ("Cy", "-15.00")]


def test_an_import(story, api):
    files = {"files": [SimpleUploadedFile("a.csv", ledger(Annie=700, Ben=-700))]}
    batch = api.post(f"{club_url(story)}imports/", files, format="multipart").json()
    assert [each["nickname"] for each in batch["preview"]["nicknames"]] == ["Annie", "Ben"]
    answers = {"cents": True, "paid": False, "names": {"Annie": "Ana"}}
    api.post(f"{club_url(story)}imports/{batch['id']}/confirm/", answers)
    assert story.plan == {("Ben", "Ana"): 7}


def test_the_same_key_gives_the_first_answer(story, api):
    url, key = rebuy_url(story), {"Idempotency-Key": "tap-1"}
    assert api.post(url, headers=key).json() == api.post(url, headers=key).json()
    assert api.post(url, {"amount": "5"}, headers=key).status_code == 409
    assert Entry.objects.count() == 2


@pytest.mark.slow
def test_every_write_that_is_sent_again_gets_its_first_answer(world):
    """Also where the first request removed the row, as in a DELETE, leaving a club or finishing a hand."""
    key, deletes = {"Idempotency-Key": "tap-1"}, 0
    for method, path, allowed, data in routes.api(world):
        if method == "GET" or path.endswith("/me/delete/"):  # that one removes the token itself
            continue
        with transaction.atomic():
            send = partial(getattr(api_of(world.users[routes.best(allowed)]), method.lower()), path, headers=key)

            def answer(send=send, data=data):
                response = send(data(), format="multipart") if callable(data) else send(data)
                return response.status_code, response.content, list(Club.objects.values_list("version"))

            first = answer()
            assert (first[0] < 300, answer()) == (True, first), (method, path)
            if method == "DELETE":
                deletes += 1
                StoredResponse.objects.all().delete()  # as after a day
                assert answer() == first, path
            transaction.set_rollback(True)
    assert deletes > 10


def test_a_stored_response_is_one_users_and_holds_no_invitation(story, api):
    key, url = {"Idempotency-Key": "tap-1"}, f"{club_url(story)}players/"
    assert api.post(url, {"name": "Ben"}, headers=key).status_code == 201
    assert api_of(Story().owner).post(url, {"name": "Ben"}, headers=key).status_code == 404
    api.post(f"{club_url(story)}invitations/", {"role": "member"}, headers={"Idempotency-Key": "tap-2"})
    assert [stored.key for stored in StoredResponse.objects.all()] == ["tap-1"]


@pytest.mark.parametrize("amount", ["-5", "0", "1.005", "9" * 30, "NaN", "1e3", "12,50", 12.5, None, []])
def test_a_bad_amount_names_its_field_and_writes_nothing(story, api, amount):
    answer = api.post(rebuy_url(story), {"amount": amount})
    assert (answer.status_code, list(answer.json()), Entry.objects.count()) == (400, ["amount"], 1)


def test_another_clubs_player_cannot_be_named_in_a_request(story, api):
    stranger = Story().player("Olga").pk
    answer = api.post(f"{club_url(story)}payments/", {"payer": stranger, "payee": story.by.player_id, "amount": "1"})
    assert (answer.status_code, list(answer.json())) == (400, ["payer"])


def test_lists_are_paged_and_filtered(story, api):
    for _ in range(3):
        story.played(Ana=1, Ben=-1)
    story.start("Ana")
    first = api.get(f"{club_url(story)}nights/?state=closed&page_size=2").json()
    assert (first["count"], len(first["results"]), len(api.get(first["next"]).json()["results"])) == (3, 2, 1)


def test_the_schema_is_valid_and_nothing_in_it_was_guessed(db, client):
    GENERATOR_STATS.reset()
    schema = client.get("/api/v1/schema/?format=json").json()
    validate_schema(schema)
    assert not GENERATOR_STATS
    assert "post" in schema["paths"]["/api/v1/clubs/{club_id}/nights/{night_id}/seats/{id}/buy-in/"]
