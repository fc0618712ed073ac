import re

from playwright.sync_api import expect

from tests.browser.cash_table import buy, cash_out, count, shows, sit_down
from tests.browser.checks import fits
from tests.browser.thumb import tap
from tests.story import ledger


def test_from_the_first_link_to_the_plan_and_the_chart(first_host):
    page = first_host
    tap(page, "Start a night")
    page.get_by_label("Anyone new?").fill("Ben, Cal, Di, Ed")
    tap(page, "Start the night")
    sit_down(page, "Fay")
    tap(page, "Buy everyone in")
    for name in ("Ben", "Ed", "Di"):
        buy(page, name)
    tap(page.locator("#status"), "Undo")
    shows("$160", page)
    fits(page)

    cash_out(page, "Fay", "20")
    count(page, Ana=55, Ben=10, Cal=50, Di=0, Ed=20)
    expect(page.get_by_role("heading", name="The count is $5 short")).to_be_visible()
    count(page, Ana=60)
    expect(page.get_by_role("heading", name="It balances")).to_be_visible()
    tap(page, "Close the night")

    expect(page.locator("#plan")).to_contain_text(re.compile(r"Ben.*Cal.*\$30", re.DOTALL))
    summary = re.compile(r"Ana \+\$40\.00.*Ben pays Cal \$30\.00", re.DOTALL)
    expect(page.locator("#results-text")).to_have_value(summary)
    fits(page)

    tap(page, "Standings")
    expect(page.locator(".legend label")).to_have_count(6)
    drawn = page.evaluate("Chart.getChart('chart').data.datasets.map(({label, data}) => [label, data.at(-1)])")
    assert dict(drawn) == {"Ana": 4000, "Cal": 3000, "Fay": 0, "Di": -2000, "Ed": -2000, "Ben": -3000}


def test_an_import_with_a_suggestion_a_gap_and_an_undo(story, host):
    files = {
        "march.csv": ledger(Ana=1250, Benjamin=-1250),
        "april.csv": ledger("2025-04-05", Ana=-250, Benjamn=250),
        "may.csv": ledger("2025-05-03", Ana=100, Benjamin=-600),
    }
    host.goto(story.url("imports"))
    host.get_by_label("Files of any kind").set_input_files(
        [{"name": name, "mimeType": "text/csv", "buffer": data} for name, data in files.items()]
    )
    tap(host, "Preview")
    host.get_by_label("the files are in cents").check()
    host.locator("#flagged > summary").tap()
    expect(host.locator("#flagged")).to_contain_text("It is $5.00 short", use_inner_text=True)
    host.get_by_label("No: add them to who owes whom").check()
    tap(host, "Benjamin?")
    host.get_by_role("combobox", name="Benjamin").fill("Ben")
    fits(host)
    tap(host, "Import 3 nights")
    expect(host.get_by_role("heading", name="1 still open")).to_be_visible()
    done = host.url
    tap(host, "Settle up")
    expect(host.get_by_role("button", name="Mark paid: Ben pays Ana $10.00")).to_be_visible()
    host.goto(done)
    tap(host, "Undo this import")
    tap(host, "Undo the import")
    expect(host.get_by_role("heading", name="This import was undone")).to_be_visible()
    tap(host, "Settle up")
    expect(host.locator("main")).to_contain_text("Everyone is square")
