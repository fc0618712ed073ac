from selenium.webdriver.common.by import By

from tests.server import wait_for
from tracker.nights.models import Night, State
from tracker.nights.services import seating

_UNGUARDED = "return !(JSON.parse(sessionStorage.getItem('homegame.tap-guard'))?.until > Date.now())"


def test_a_short_night_in_webkit(webkit_host, story, live_site):
    driver = webkit_host

    def find(path):
        element = driver.find_element(By.XPATH, path)
        wait_for(element.is_displayed)
        return element

    def press(name, within=""):
        wait_for(lambda: driver.execute_script(_UNGUARDED))
        find(f"{within}//button[contains(., '{name}') or contains(@aria-label, '{name}')]").click()

    night = seating.start(story.by, guests=["Ana", "Ben"])
    driver.get(live_site.url + story.url("night", night.pk))
    assert "Chrome" not in driver.execute_script("return navigator.userAgent")
    press("Add a player")
    find("//*[@id='new-name']").send_keys("Cy")
    press("Sit down")
    press("Buy everyone in")
    press("Rebuy $20 for Ben")
    find("//*[@id='on-table'][.='$80']")
    press("Cy", "//*[@id='seats']")
    find("//*[@id='stack']").send_keys("12,50")
    press("Cash out $12.50")
    press("Count out")
    find("//input[@aria-label='Ana']").send_keys("20+30")
    find("//input[@aria-label='Ben']").send_keys("17.50")
    press("Save the count")
    press("Close the night")
    wait_for(lambda: Night.objects.filter(state=State.CLOSED).exists())
    assert story.results == {"Ana": 30, "Cy": "-7.50", "Ben": "-22.50"}
