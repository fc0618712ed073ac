from tests.story import browser_of, run_jobs


def test_a_new_club_is_told_what_to_do_first(story):
    browser = browser_of(story.owner)
    assert browser.get("/").url == story.url("club-home")
    page = browser.get(story.url("club-home")).text
    assert "Your first night" in page and story.url("start-night") in page and "Last night" not in page


def test_home_says_what_i_owe_what_is_on_and_who_won_last(story):
    story.played(Ana=-15, Ben=10, Cal=5)
    story.start("Ana Ben")
    run_jobs()
    page = browser_of(story.owner).get(story.url("club-home")).text
    assert all(words in page for words in ("You owe", "$15.00", "2 playing", "$40 on the table"))
    podium = page.partition('class="podium"')[2]
    assert podium.index("+$10.00") < podium.index("+$5.00") < podium.index("−$15.00")
