from selenium.webdriver.common.by import By


def test_a_buy_in_is_logged_from_webkit(webkit_host, story, live_site):
    night = story.start("Ana Ben")
    entries = night.table.entries.count()
    webkit_host.get(live_site.url + story.url("night", night.pk))
    assert "Chrome" not in webkit_host.execute_script("return navigator.userAgent")
    webkit_host.find_element(By.XPATH, "//button[contains(., '$20 for Ben')]").click()
    webkit_host.find_element(By.XPATH, "//*[@id='on-table'][contains(., '$60.00')]")
    assert night.table.entries.count() == entries + 1
