"""A host brings in a made-up sheet whose header is not understood, and puts the guess right."""

from playwright.sync_api import expect

from tests.browser.checks import check_page
from tests.browser.thumb import tap
from tracker.imports import views

# What was taken home stands before what was put in, and nothing in the figures says so.
SHEET = """Siku;Jina;Toa;Weka
03/04/2025;Anna;30;20
03/04/2025;Ben;10;22
10/04/2025;Anna;30;35
10/04/2025;Ben;30;25
"""


def test_a_guess_is_corrected_and_the_gap_is_shared(story, host, monkeypatch):
    monkeypatch.setattr(views, "_ITEMS_TO_WAIT_FOR", 0)  # so that the page of progress is passed through

    def check(heading):
        expect(host.get_by_role("heading", name=heading, exact=True).first).to_be_visible()
        check_page(host)

    def upload():
        host.goto(story.url("imports"))
        file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
        host.get_by_label("Files of any kind").set_input_files(file)
        tap(host, "Preview")
        check("Before the import")
        host.get_by_label("Day first").check()
        tap(host, "Answer")

    upload()
    check("2 new nights")
    expect(host.locator("#flagged")).to_contain_text("It is $2.00 over")
    tap(host.get_by_text("No: add them"))
    tap(host, "Ana?")

    tap(host.locator("#sheets a"))
    check("Which column is what")
    host.get_by_label("C: Toa").select_option("Cash-out")
    host.get_by_label("D: Weka").select_option("Buy-in")
    tap(host, "Read it this way")
    expect(host.locator("#nights .nets li")).to_contain_text(["Anna +$10.00", "Ben −$12.00"])
    tap(host, "Back to the preview")
    expect(host.locator("#totals .total")).to_have_text(["+$5.00", "−$7.00"])
    expect(host.get_by_label("No: add them")).to_be_checked()
    expect(host.get_by_label("Anna")).to_have_value("Ana")
    tap(host, "Import 2 nights")

    check("1 still open")
    expect(host.get_by_text("Each closed night counts in the standings and in who owes whom.")).to_be_visible()
    tap(host.get_by_label("Evenly"))
    tap(host.get_by_role("checkbox", name="Ana"))
    tap(host, "Close 1 night")
    expect(host.get_by_text("Closed 1 night.")).to_be_visible()
    expect(host.get_by_text("They count in the standings and in who owes whom.")).to_be_visible()
    assert story.balances == {"Ana": 5, "Ben": -5}
    done = host.url

    upload()
    check("No new nights")
    tap(host.get_by_role("checkbox", name="Thu 10 Apr 2025"))
    tap(host, "Save the ticks")
    check("1 new night")
    tap(host.get_by_role("checkbox", name="Thu 3 Apr 2025"))
    expect(host.get_by_role("button", name="Import 1 night")).to_be_disabled()

    host.goto(done)
    tap(host, "Undo this import")
    tap(host, "Undo the import")
    check("This import was undone")
    assert story.balances == {}
