"""A host brings in a made-up sheet whose header is not understood, and puts the guess right."""

from playwright.sync_api import expect

from tests.browser.checks import check_page
from tests.browser.taps import tap

# What was taken home stands before what was put in, and nothing in the figures says so.
SHEET = """Siku;Jina;Toa;Weka
03/04/2025;Ana;30;20
03/04/2025;Ben;10;22
10/04/2025;Ana;30;35
10/04/2025;Ben;30;25
"""


def test_a_guess_is_corrected_and_the_gap_is_shared(host):
    def check(heading):
        expect(host.get_by_role("heading", name=heading, exact=True).first).to_be_visible()
        check_page(host)

    def upload():
        host.goto(club + "imports/")
        file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
        host.get_by_label("Spreadsheets").set_input_files(file)
        tap(host, "Preview")
        check("Before the import")
        host.get_by_label("Day first").check()
        tap(host, "Answer")

    expect(host.get_by_role("link", name="Start a night")).to_be_visible()
    club = host.url
    upload()
    check("2 new nights")
    expect(host.locator("#flagged")).to_contain_text("It is $2.00 over")

    host.locator("#sheets a").tap()
    check("Which column is what")
    host.get_by_label("C: Toa").select_option("Cash-out")
    host.get_by_label("D: Weka").select_option("Buy-in")
    tap(host, "Read it this way")
    expect(host.locator("#nights .nets").first).to_have_text("Ana +$10.00Ben −$12.00")
    tap(host, "Back to the preview")
    expect(host.locator("#flagged")).to_contain_text("Thu 3 Apr 2025")
    host.get_by_label("No: add them").check()
    tap(host, "Import 2 nights")

    check("1 still open")
    host.get_by_label("Evenly").check()
    host.get_by_role("checkbox", name="Ana").check()
    tap(host, "Close 1 night")
    expect(host.get_by_text("Closed 1 night.")).to_be_visible()
    tap(host, "Settle up")
    expect(host.locator("#plan li")).to_contain_text(["Ben pays Ana$5.00"])

    upload()
    check("No new nights")
    host.get_by_role("checkbox", name="Thu 10 Apr 2025").check()
    tap(host, "Save the ticks")
    check("1 new night")
    host.get_by_role("checkbox", name="Thu 3 Apr 2025").check()
    expect(host.get_by_role("button", name="Import 1 night")).to_be_disabled()
