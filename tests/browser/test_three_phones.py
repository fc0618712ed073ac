from playwright.sync_api import expect

from tests.browser.cash_table import all_sent, buy, cash_out, count, leave_a_gap, sheet, shows
from tests.browser.thumb import tap
from tracker.clubs.models import Role
from tracker.nights.services import seating


def test_five_taps_made_offline_arrive_once_each_and_in_order(story, phone_of, new_phone, live_site):
    sam = story.account("Sam", Role.SCORER)
    night = seating.share(story.by, seating.start(story.by, guests=["Ana", "Ben", "Cal", "Di"]), True)
    path = story.url("night", night.pk)
    host, scorer, guest = phone_of(story.owner, path), phone_of(sam.user, path), new_phone()
    guest.goto(f"{live_site.lan_url}/n/{night.token}/")
    assert not any(phone.evaluate("isSecureContext") for phone in (host, scorer, guest))
    buy(host, "Ana")
    shows("$20", scorer)

    scorer.context.set_offline(True)
    for name in ("Ben", "Cal", "Ben", "Ben"):
        buy(scorer, name)
    cash_out(scorer, "Ana", "15")
    expect(scorer.locator("[data-waiting-note]")).to_have_text("No signal · 5 waiting")
    leave_a_gap(host)
    buy(host, "Di")
    shows("$40", guest)

    tap(host, "Add a player")
    typing = sheet(host).get_by_role("textbox")
    typing.press_sequentially("Ed")
    phone = scorer.context
    scorer.close()
    phone.set_offline(False)
    scorer = phone.new_page()
    # They are sent from another page of the site. The first is booked, but its answer is lost.
    scorer.route("**/taps/", lambda route: lose_the_answer(route, live_site.url), times=1)
    scorer.goto(story.url("nights"))
    all_sent(scorer)
    scorer.goto(path)
    shows("$105", host, scorer, guest)
    tap(guest, "Feed")
    newest_first = ["Di buys", "Ana cashes out $15", "Ben rebuys", "Ben rebuys", "Cal buys", "Ben buys", "Ana buys"]
    expect(guest.locator("#feed li")).to_have_count(7)
    expect(guest.locator("#feed li")).to_contain_text(newest_first)
    expect(typing).to_be_focused()
    expect(typing).to_have_value("Ed")
    host.keyboard.press("Escape")

    buy(host, "Cal")
    expect(host.locator("#queue")).to_contain_text("Sam logged Cal’s buy-in of $20.00 at about the same time")
    tap(host, "Same one")
    buy(host, "Cal")
    tap(host, "It is a new one")
    shows("$125", host, scorer, guest)

    phone.set_offline(True)
    buy(scorer, "Ben")
    count(host, Ben=125, Cal=0, Di=0)
    tap(host, "Close the night")
    expect(guest.locator("#results")).to_be_visible()
    phone.set_offline(False)
    expect(scorer.locator("#results")).to_be_visible()
    expect(scorer.locator("#queue")).to_contain_text("Not logged: Ben rebuys for $20")
    expect(scorer.locator("#queue")).to_contain_text("This night is closed")


def lose_the_answer(route, site):
    request = route.request
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in request.frame.page.context.cookies())
    headers = request.headers | {"cookie": cookies, "origin": site}
    assert route.fetch(url=site + request.url[request.url.index("/clubs") :], headers=headers).ok
    route.abort()


def test_on_a_secure_origin_it_can_be_installed_and_opens_offline(full_chromium, new_phone, site):
    page = new_phone(full_chromium)
    page.goto(site.url)  # a browser trusts this machine's own address as it does HTTPS
    page.evaluate("navigator.serviceWorker.ready")
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    site.process.kill()
    site.process.wait()
    page.reload()
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
