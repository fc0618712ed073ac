import re

from playwright.sync_api import expect

from tests.browser.checks import fits
from tests.browser.taps import buy, pick, start, tap, unfold
from tests.story import ledger


def test_from_the_first_link_to_the_plan_and_the_chart(first_host):
    page = first_host
    start(page, "Ben, Cal, Di, Ed")
    page.get_by_label("Add a player or a guest").fill("Fay")
    tap(page, "Sit down")
    for count, name in enumerate(["Ana", "Ben", "Cal", "Di", "Ed", "Fay", "Ben", "Ed", "Di"], 1):
        buy(page, name, f"${20 * count}.00")
    page.locator("#toast").get_by_role("button", name="Undo").tap()
    expect(page.locator("#on-table")).to_have_text("$160.00")
    expect(page.locator("#feed")).to_contain_text("Undone: Di buys in for $20.00")
    fits(page)

    tap(page, "Showdown")
    tap(page, "Splits")
    page.get_by_label("Low target").fill("13")
    page.get_by_label("High target").fill("33")
    page.get_by_label("Size of the pot").fill("12")
    for name, cards in {"Ana": "7d 5s", "Ben": "8c 6h", "Cal": "Th Td 9s 2h"}.items():
        pick(page, f"{name}’s cards", cards)
    tap(page, "Pick Di’s cards")
    expect(page.locator("#picker [value='7d']")).to_be_disabled()
    tap(page, "Done")
    tap(page, "Who gets what?")
    expect(page.locator("#payouts .figure")).to_have_text(["$3.00", "$3.00", "$6.00"])
    expect(page.locator("#why")).to_contain_text("Ana’s 12 and Ben’s 14 are equally near 13")
    page.get_by_text("Say what was paid").tap()
    for name, paid in {"Ana": "3", "Ben": "3", "Cal": "6"}.items():
        page.get_by_label(name, exact=True).fill(paid)
    tap(page, "Check the payout")
    expect(page.locator("#verdict")).to_have_text("verified")
    tap(page, "Back to the table")

    tap(page, "Showdown")
    tap(page, "Hold’em")
    page.get_by_label("Dealer").select_option(label="Fay")
    pick(page, "Board", "2c 7d 9h Js 3s")
    for name, cards, put_in in [("Di", "Ah Ad", "5"), ("Ed", "Kh Kd", "12"), ("Fay", "Qh Qd", "12")]:
        pick(page, f"{name}’s cards", cards)
        page.get_by_label(f"{name} put in").fill(put_in)
    tap(page, "Who gets what?")
    expect(page.locator("#payouts .figure")).to_have_text(["$15.00", "$14.00", "$0.00"])
    expect(page.locator("#why h3")).to_have_text(["Main pot $15.00", "Side pot $14.00"])
    tap(page, "Back to the table")

    tap(page, "Count out")
    for name, stack in {"Ana": "55", "Ben": "10", "Cal": "50", "Di": "0", "Ed": "20", "Fay": "20"}.items():
        page.get_by_role("textbox", name=name).fill(stack)
    tap(page, "Check the count")
    expect(page.get_by_role("heading", name="The count is $5.00 short")).to_be_visible()
    page.get_by_role("textbox", name="Ana").fill("60")
    expect(page.get_by_role("button", name="Close the night")).to_be_disabled()
    tap(page, "Check the count")
    expect(page.get_by_role("heading", name="It balances")).to_be_visible()
    tap(page, "Close the night")

    lines = page.locator("#plan li")
    expect(lines).to_contain_text(["Ben pays Cal$30.00", "Di pays Ana$20.00", "Ed pays Ana$20.00"])
    tap(page, "Copy the summary")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    expect(page.locator("#summary")).to_have_value(re.compile(r"Ana \+\$40\.00.*Ben pays Cal \$30\.00", re.DOTALL))
    tap(page, "Paid: Ben pays Cal")
    expect(lines).to_have_count(2)
    fits(page)

    tap(page, "Standings")
    expect(page.locator(".legend label")).to_have_count(6)
    drawn = page.evaluate("Chart.getChart('chart').data.datasets.map(({label, data}) => [label, data.at(-1)])")
    assert dict(drawn) == {"Ana": 4000, "Cal": 3000, "Fay": 0, "Di": -2000, "Ed": -2000, "Ben": -3000}


def test_a_tap_keeps_what_is_half_typed_and_an_error_shows_at_its_field(host):
    start(host, "Ben")
    buy(host, "Ana", "$20.00")
    count = unfold(host, "Ana").get_by_label("Cash out")
    count.fill("1.005")
    buy(host, "Ben", "$40.00")
    expect(count).to_have_value("1.005")
    count.press("Enter")
    expect(host.locator(".wrong")).to_contain_text("too finely divided")
    expect(count).to_be_focused()
    expect(count).to_have_value("1.005")
    count.fill("15")
    count.press("Enter")
    expect(host.locator("#on-table")).to_have_text("$25.00")
    unfold(host, "Ana").get_by_role("button", name="Come back with the same chips").tap()
    expect(host.locator("#on-table")).to_have_text("$40.00")


def test_an_import_with_a_suggestion_a_gap_and_an_undo(host):
    files = {
        "march.csv": ledger(Ana=1250, Benjamin=-1250),
        "april.csv": ledger("2025-04-05", Ana=-250, Benjamn=250),
        "may.csv": ledger("2025-05-03", Ana=100, Benjamin=-600),
    }
    tap(host, "Import")
    host.get_by_label("PokerNow ledgers").set_input_files(
        [{"name": name, "mimeType": "text/csv", "buffer": data} for name, data in files.items()]
    )
    tap(host, "Preview")
    host.get_by_label("the files are in cents").check()
    expect(host.locator("#flagged")).to_contain_text("It is $5.00 short", use_inner_text=True)
    host.get_by_label("No: add them to who owes whom").check()
    tap(host, "Benjamin?")
    host.get_by_role("combobox", name="Benjamin").fill("Ben")
    fits(host)
    tap(host, "Import 3 nights")
    expect(host.get_by_role("heading", name="1 still open")).to_be_visible()
    done = host.url
    tap(host, "Settle up")
    expect(host.locator("#plan li")).to_contain_text(["Ben pays Ana$10.00"])
    host.goto(done)
    host.get_by_text("Undo this import").tap()
    tap(host, "Undo the import")
    tap(host, "Settle up")
    expect(host.locator("#plan")).to_contain_text("Everyone is square")
