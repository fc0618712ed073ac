"""An evening's money, from the count to a disputed payment, on two phones."""

from playwright.sync_api import expect

from tests.browser.checks import fits
from tests.browser.taps import buy, start, tap, unfold


def test_from_a_count_by_colour_to_a_confirmed_payment(host, new_phone):
    club = "/clubs/1/"
    host.goto(club + "chips/")
    for place, (colour, value) in enumerate([("Red", "1"), ("Green", "5")], 1):
        host.get_by_label(f"Chip {place}, colour").fill(colour)
        host.get_by_label(f"Chip {place}, value").fill(value)
    tap(host, "Save")
    tap(host, "Nights")
    start(host, "Ben, Cy")
    for name, total in (("Ana", "$20.00"), ("Ben", "$40.00"), ("Cy", "$60.00")):
        buy(host, name, total)

    seat = unfold(host, "Cy")
    seat.get_by_label("Cash out").fill("15")
    seat.get_by_role("button", name="Cash out").tap()
    expect(host.locator("#on-table")).to_have_text("$45.00")
    seat = host.locator(".seat.out")
    seat.locator("summary").tap()
    expect(seat.get_by_label("Pays $5.00 to")).to_be_visible()
    fits(host)
    tap(host, "Settle now")
    expect(host.locator(".total")).to_contain_text("Ana’s box should hold$5.00")

    tap(host, "Add a cost")
    host.get_by_label("What for").fill("Pizza")
    host.get_by_label("How much").fill("12")
    host.get_by_role("checkbox", name="Cy").uncheck()
    tap(host, "Add it")
    expect(host.locator("#costs")).to_contain_text("Ana $6.00, Ben $6.00")

    tap(host, "Count out")
    tap(host, "By colour")
    host.get_by_role("group", name="Ana").get_by_label("Green").fill("7")
    expect(host.locator("#so-far")).to_contain_text("$10.00 to go")
    reds = host.get_by_role("group", name="Ben").get_by_label("Red")
    reds.fill("5")
    expect(host.locator("#so-far")).to_contain_text("$5.00 short")
    expect(reds).to_be_focused()
    tap(host, "Check the count")
    expect(host.locator("#hints li").first).to_have_text("The count has 1 green chip too few.")
    host.get_by_label("who bears the gap").select_option("evenly")
    expect(host.get_by_role("checkbox", name="Cy")).to_be_checked()
    fits(host)
    tap(host, "Close the night")
    expect(host.locator("#feed")).to_contain_text("shared evenly: Ana +$2.50, Ben +$2.50")
    expect(host.locator("#plan li")).to_contain_text(["Ben pays Ana$18.50"])

    tap(host, "Players")
    tap(host, "Edit Ben")
    tap(host, "Make a link")
    ben = new_phone()
    ben.goto(host.get_by_role("textbox", name="The invitation").input_value())
    for label, text in (("Your name", "Ben"), ("Username", "ben"), ("Password", "four-flush-river")):
        ben.get_by_label(label).fill(text)
    tap(ben, "Make my account")
    for answer, then in (("It did not", "You owe $18.50"), ("It arrived", "You are square")):
        expect(ben.locator("#dues h2")).to_have_text("You owe $18.50")
        tap(ben, "Sent: Ben pays Ana")
        expect(ben.locator("#dues")).to_contain_text("not yet confirmed")
        host.goto(club)
        fits(host)
        tap(host, answer)
        expect(host.locator("#toast")).to_contain_text("payment is disputed" if "not" in answer else "Ben paid Ana")
        ben.reload()
        expect(ben.locator("#dues h2")).to_have_text(then)
