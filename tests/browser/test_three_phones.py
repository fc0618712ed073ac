from playwright.sync_api import expect

from tests.browser.taps import buy, start, tap, unfold


def shows(on_table, *phones):
    for phone in phones:
        expect(phone.locator("#on-table")).to_have_text(on_table)


def test_five_taps_made_offline_arrive_once_each_and_in_order(host, new_phone):
    start(host, "Ben, Cal, Di")
    buy(host, "Ana", "$20.00")
    night, scorer, guest = host.url, new_phone(), new_phone()
    tap(host, "Share")
    tap(host, "Make a link")
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    guest.goto(host.get_by_label("The night’s link").input_value())
    host.goto("/clubs/1/about/")
    host.get_by_label("Role").select_option("scorer")
    tap(host, "Make a link")
    scorer.goto(host.get_by_role("textbox", name="Scorer").input_value())
    for label, text in {"Your name": "Sam", "Username": "sam", "Password": "four-flush-river"}.items():
        scorer.get_by_label(label).fill(text)
    tap(scorer, "Make my account")
    scorer.wait_for_url("**/clubs/1/**")
    for phone in (host, scorer):
        phone.goto(night)
    assert not any(phone.evaluate("isSecureContext") for phone in (host, scorer, guest))

    scorer.context.set_offline(True)
    for name in ("Ben", "Cal", "Ben", "Ben"):
        scorer.get_by_role("button", name=f"$20 for {name}").tap()
    unfold(scorer, "Ana").get_by_label("Cash out").fill("15")
    scorer.keyboard.press("Enter")
    expect(scorer.locator("#queue")).to_contain_text("5 waiting")
    buy(host, "Di", "$40.00")
    shows("$40.00", guest)

    typing = host.get_by_label("Add a player or a guest")
    typing.press_sequentially("Ed")
    phone = scorer.context
    scorer.close()
    phone.set_offline(False)
    scorer, site = phone.new_page(), night.replace("table.test", "127.0.0.1").partition("/clubs")[0]
    # The first is booked, but its answer is lost.
    scorer.route("**/buy-in/", lambda route: lose_the_answer(route, site), times=1)
    scorer.goto(night)
    shows("$105.00", host, scorer, guest)
    expect(scorer.locator("#queue")).to_be_empty()
    newest_first = [
        "Ana cashes out $15",
        "Ben buys in",
        "Ben buys in",
        "Cal buys in",
        "Ben buys in",
        "Di buys in",
        "Ana buys in",
    ]
    expect(guest.locator("#feed li")).to_have_count(7)
    expect(guest.locator("#feed li")).to_contain_text(newest_first)
    expect(typing).to_be_focused()
    expect(typing).to_have_value("Ed")

    host.get_by_role("button", name="$20 for Cal").tap()
    expect(host.locator("#queue")).to_contain_text("Sam logged Cal’s buy-in of $20.00 at about the same time")
    tap(host, "Same one")
    host.get_by_role("button", name="$20 for Cal").tap()
    tap(host, "It is a new one")
    shows("$125.00", host, scorer, guest)

    phone.set_offline(True)
    scorer.get_by_role("button", name="$20 for Ben").tap()
    tap(host, "Count out")
    for name, stack in {"Ben": "125", "Cal": "0", "Di": "0"}.items():
        host.get_by_role("textbox", name=name).fill(stack)
    tap(host, "Check the count")
    tap(host, "Close the night")
    expect(guest.locator("#results")).to_be_visible()
    phone.set_offline(False)
    expect(scorer.locator("#queue")).to_contain_text("Not logged: Ben buys in for $20")
    scorer.reload()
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
