"""What a player sees and does through their link."""

import pytest
from rest_framework.test import APIClient

from tests.mylink.holder import Holder
from tests.schedule.planned import plan, queue, say
from tests.settleup.pages import words
from tests.story import Browser, Story, api_of, browser_of, run_jobs
from tracker.backups.audit import club_faults
from tracker.clubs import services as clubs
from tracker.clubs.models import Club
from tracker.schedule.services import planning
from tracker.settleup.services import options, payments
from tracker.settleup.services.costs import add_expense


@pytest.fixture
def line(story):
    """Ben owes Cy $30, and Di owes Ed $77.77."""
    story.played(Ben=-30, Cy=30, Di="-77.77", Ed="77.77")
    return next(each for each in story.lines if each.line.payer.name == "Ben")


def test_it_shows_what_you_owe_and_why_and_nobody_elses_money(story):
    story.settle_by(pay_links=True)
    story.played(Ben=-30, Cy=30, Di="-77.77", Ed="77.77")
    add_expense(story.by, "Pizza", story.player("Cy"), 400, [story.player("Ben")])
    options.change_handles(story.by, story.player("Cy"), {"venmo": "cy-made-up"})
    options.change_handles(story.by, story.player("Ed"), {"venmo": "ed-made-up"})
    run_jobs()
    ben = Holder(story, "Ben")
    page = ben.get()
    for text in ("You owe Cy $34.00", "Pizza: a share", "Open Venmo", "In all −$30.00 Nights 1 Won 0"):
        assert text in words(page)
    api = [APIClient().get(f"/api/v1/my-link/{ben.token}/{path}/") for path in ("dues", "statement", "results")]
    assert (api[0].json()["owes"], api[1].json()["items"][0]["balance"]) == ("34.00", "-34.00")
    assert api[2].json() == {"total": "-30.00", "nights": [{"date": "2025-03-01", "amount": "-30.00"}]}
    for answer in (page, ben.get("statement/"), ben.get("results/"), *api):
        assert [text for text in ("77.77", "ed-made-up", "/clubs/") if text in answer.text] == []
    assert (page["Referrer-Policy"], page["X-Robots-Tag"]) == ("same-origin", "noindex")


def test_a_debt_is_settled_through_two_links_and_logged_as_them(story, line):
    ben, cy = Holder(story, "Ben"), Holder(story, "Cy")
    assert "Ben sent Cy $30.00 Undo" in words(ben.mark(line))
    assert "Ben sent you $30.00" in words(cy.get())
    payment = story.club.payments.get()
    assert ben.tap(f"payments/{payment.pk}/answer/").status_code == 403
    assert "Ben paid Cy $30.00" in words(cy.tap(f"payments/{payment.pk}/answer/"))
    assert set(story.balances) == {"Di", "Ed"}
    told = "Marked today by Ben (via link) · confirmed by Cy (via link)"
    assert told in words(browser_of(story.owner).get(story.url("payments")))
    entries = api_of(story.owner).get(f"/api/v1/clubs/{story.club.pk}/entries/").json()["results"]
    assert [each["logged_by"] for each in entries if each["kind"] == "payment"] == ["Ben (via link)"]
    run_jobs()
    assert list(club_faults(story.club)) == []


def test_a_tap_counts_once_whether_it_is_resent_or_made_again_from_a_stale_page(story, line):
    ben = Holder(story, "Ben")
    assert [ben.mark(line, key="one", amount="10").status_code for _ in range(2)] == [200, 200]
    stale = ben.mark(line)
    assert (stale.status_code, "marked already" in words(stale), "Pay Cy $20.00" in words(stale)) == (422, True, True)
    url, key = f"/api/v1/my-link/{ben.token}/lines/{line.line.pk}/pay/", {"Idempotency-Key": "tap"}
    first, second = (APIClient().post(url, {"amount": "5"}, format="json", headers=key) for _ in range(2))
    assert (first.status_code, first.json(), story.balances["Ben"]) == (201, second.json(), -15)


@pytest.mark.parametrize("amount", ["", "0", "-5", "30.01", "ten", "1.234"])
def test_a_wrong_part_is_refused(story, line, amount):
    answer = Holder(story, "Ben").mark(line, amount=amount)
    assert (answer.status_code, "status error" in answer.text, story.balances["Ben"]) == (422, True, -30)


def test_a_page_from_before_later_nights_books_nothing_and_shows_the_new_plan(story, line):
    ben = Holder(story, "Ben")
    for owed in (31, 32, 33):
        story.played(Ben=-1, Cy=1)
        run_jobs()
        page = words(ben.mark(line))
        assert ("Nothing was booked" in page, f"Pay Cy ${owed}.00" in page) == (True, True)


def test_a_scorer_still_acts_for_them_and_the_link_then_books_nothing(story, line):
    ben = Holder(story, "Ben")
    payments.pay_line(story.by, line.line)
    assert (ben.mark(line).status_code, story.club.payments.count()) == (422, 1)


def test_undoing_what_the_payee_confirmed_asks_first_and_tells_them(story, line):
    ben, cy = Holder(story, "Ben"), Holder(story, "Cy")
    cy.mark(line)
    payment = f"payments/{story.club.payments.get().pk}/"
    assert ben.tap(f"{payment}void/")["HX-Redirect"] == f"{ben.url}{payment}void/"
    assert "Cy has confirmed this" in words(ben.get(f"{payment}void/"))
    assert ben.browser.send(f"{ben.url}{payment}void/", {"sure": "1"})["Location"] == ben.url
    assert ("Ben undid a payment of $30.00" in words(cy.get()), story.balances["Ben"]) == (True, -30)
    cy.tap(f"{payment}restore/")
    assert "Ben" not in story.balances


def test_it_reaches_no_line_or_payment_of_other_people_or_clubs(story, line):
    elsewhere = Story()
    elsewhere.played(Ben=-1, Cy=1)
    ben = Holder(story, "Ben")
    for club in (story, elsewhere):
        theirs = next(each for each in club.lines if each.line != line.line)
        payment = payments.pay_line(club.by, theirs.line, amount=50).pk
        assert ben.mark(theirs, left=theirs.left - 50).status_code == 422
        answers = [ben.get(f"payments/{payment}/void/")]
        answers += [ben.tap(f"payments/{payment}/{path}/") for path in ("answer", "void", "restore")]
        for path in (f"lines/{theirs.line.pk}/pay", f"payments/{payment}/void"):
            answers.append(APIClient().post(f"/api/v1/my-link/{ben.token}/{path}/"))
        assert {answer.status_code for answer in answers} == {404}


def test_fetching_it_for_a_preview_writes_nothing_and_a_form_from_elsewhere_is_refused(story, line):
    ben = Holder(story, "Ben", can_join=True)
    payment = payments.pay_line(story.by, line.line, amount=100).pk
    version = Club.objects.get().version
    for path in ("", "account/", f"payments/{payment}/void/", f"plan/{line.line.pk}/pay/?left=2900"):
        assert {ben.get(path).status_code, ben.browser.head(ben.url + path).status_code} <= {200, 405}
    assert Browser(enforce_csrf_checks=True).send(f"{ben.url}payments/{payment}/void/").status_code == 403
    assert (Club.objects.get().version, ben.works) == (version, True)
    assert "$" not in ben.get().text.partition("</head>")[0]


def test_with_each_night_on_its_own_only_your_nights_are_paged(story):
    story.settle_by(nightly=True)
    story.played(Ben=-5, Cy=5)
    for _ in range(5):
        story.played(Di=-1, Ed=1)
    ben, di = Holder(story, "Ben"), Holder(story, "Di")
    assert "Finding the fewest payments" in words(ben.get())
    run_jobs()
    assert ("Pay Cy $5.00" in words(ben.get()), "Page 1" in words(ben.get())) == (True, False)
    assert words(di.get("?page=2")).count("Pay Ed $1.00") == 1


def test_the_log_has_a_players_name_as_it_was_last_used(story, line):
    ben = Holder(story, "Ben")
    clubs.rename(story.by, story.player("Ben"), "Benjamin")
    ben.mark(line)
    assert str(story.club.payments.get().entry.logged_by) == "Benjamin (via link)"


def test_it_answers_the_next_game_for_its_own_player_only(story):
    game, ben = plan(story, seats=2, place="Cy’s"), Holder(story, "Ben")
    say(story, game, "Cy Di")
    assert "Next game at Cy’s" in words(ben.get())
    answer = ben.tap("game/", game=game.pk, player=story.player("Ed").pk, choice="in")
    assert ("number 1 on the waiting list" in words(answer), queue(game)) == (True, "Cy Di | Ben")
    ben.browser.send(f"{ben.url}game/", {"game": game.pk, "guest": "Zed"})
    assert "Zed is number 2 on the waiting list" in words(ben.get("game/"))
    url = f"/api/v1/my-link/{ben.token}/next-game/"
    assert APIClient().post(url, {"game": game.pk, "choice": "out"}, format="json").json()["game"]["choice"] == "out"
    planning.call_off(story.by, game)
    late = ben.tap("game/", game=game.pk, choice="in")
    assert (late.status_code, "called off" in words(late), queue(game)) == (422, True, "Cy Di")
    assert APIClient().get(url).json() == {"game": None}


@pytest.mark.parametrize(("part", "still_owed"), [({}, 0), ({"amount": "10"}, -20)])
def test_it_arrived_from_a_stale_page_confirms_what_the_payer_has_marked_since(story, line, part, still_owed):
    ben, cy = Holder(story, "Ben"), Holder(story, "Cy")
    ben.mark(line, **part)
    run_jobs()
    payment = story.club.payments.get()
    for answer in [cy.mark(line, key="one", **part) for _ in range(2)]:
        undo = answer.text.rpartition('class="status"')[2]
        assert (answer.status_code, 'name="retract"' in undo, "/void/" in undo) == (200, True, False)
    assert cy.mark(line, **part).status_code == 422
    assert (story.club.payments.get().state, story.balances.get("Ben", 0)) == ("confirmed", still_owed)
    cy.tap(f"payments/{payment.pk}/answer/", retract="1")
    assert (story.club.payments.get().state, story.balances.get("Ben", 0)) == ("sent", still_owed)
    assert "Undo" not in cy.mark(line, key="one", **part).text.rpartition('class="status"')[2]  # resent late
    assert story.club.payments.get().state == "sent"


@pytest.mark.parametrize(
    ("sent", "who", "said"),
    [
        (["30"], "Ben", {}),  # the payer cannot confirm
        (["10"], "Cy", {}),  # more arrived than was sent
        (["30"], "Cy", {"amount": "10"}),  # less did
        (["10", "10"], "Cy", {"amount": "10"}),  # it could be either
    ],
)
def test_a_stale_tap_that_is_not_plainly_about_one_payment_confirms_nothing(story, line, sent, who, said):
    holders = {name: Holder(story, name) for name in ("Ben", "Cy")}
    for place, amount in enumerate(sent):
        holders["Ben"].mark(line, left=line.left - 1000 * place, amount=amount)
    assert holders[who].mark(line, **said).status_code == 422
    assert [each.state for each in story.club.payments.all()] == ["sent"] * len(sent)


def test_a_part_that_arrives_after_one_that_the_page_shows_as_sent_is_a_second_payment(story, line):
    Holder(story, "Ben").mark(line, amount="10")
    Holder(story, "Cy").mark(line, left=line.left - 1000, amount="10")
    assert [each.state for each in story.club.payments.all()] == ["confirmed", "sent"]
