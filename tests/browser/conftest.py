"""Browsers, and the sites that they open."""

import logging
import os
import shutil
import subprocess

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.browser.launching import FULL_CHROMIUM, launch
from tests.browser.thumb import tap
from tests.live_site import LAN_NAME, LiveSite
from tests.server import Server
from tests.story import Story, browser_of

RESOLVE_LAN_NAME = f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def playwright():
    # Playwright leaves an event loop running in this thread. While it does, Django needs permission to run queries,
    # and uses a separate set of connections, so each set is closed before it goes out of reach.
    connections.close_all()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright
        connections.close_all()


@pytest.fixture(scope="package")
def chromium(playwright):
    """One browser for all of a worker's tests."""
    return launch(playwright, flags=[RESOLVE_LAN_NAME])


@pytest.fixture
def full_chromium(playwright):
    """For what the headless shell leaves out, such as judging whether a site can be installed."""
    with launch(playwright, FULL_CHROMIUM, [RESOLVE_LAN_NAME]) as browser:
        yield browser


@pytest.fixture
def new_phone(chromium):
    """Makes pages at phone width, or with other options of Playwright's `new_context`.

    A script's error, or anything that the content security policy blocks, fails the test.
    """
    problems, phones = [], []

    def make(browser=chromium, **options):
        phone = browser.new_context(**PHONE | {"timezone_id": "America/Los_Angeles"} | options)
        phone.on("weberror", lambda error: problems.append(error.error))
        phone.on("console", lambda line: problems.append(line.text) if "Content Security Policy" in line.text else None)
        phones.append(phone)
        return phone.new_page()

    yield make
    for phone in phones:
        phone.close()
    assert problems == []


@pytest.fixture
def live_site(transactional_db, django_db_reset_sequences, settings, caplog):
    """The site on the test's own database, where ids start at 1. An exception that the site logs fails the test."""
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, LAN_NAME]
    settings.WHITENOISE_USE_FINDERS = True  # serve static files from the source, without collecting them
    with LiveSite() as site:
        yield site
    logged = caplog.get_records("setup") + caplog.get_records("call")
    assert [logging.Formatter().format(record) for record in logged if record.exc_info] == []


@pytest.fixture
def story(live_site):
    """Ana's club on the live site."""
    return Story(time_zone="America/Los_Angeles", smallest_chip=25)


@pytest.fixture
def phone_of(live_site, new_phone, settings):
    """Makes a phone on which a user is signed in, on plain HTTP as at home. Its `goto` takes a path."""

    def make(user, path="/", base_url=live_site.lan_url, **options):
        phone = new_phone(base_url=base_url, **options)
        session = browser_of(user).session.session_key
        phone.context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": base_url}])
        phone.goto(path)
        return phone

    return make


@pytest.fixture
def host(story, phone_of):
    """Ana's phone, at her club's first page."""
    return phone_of(story.owner, f"/clubs/{story.club.pk}/")


@pytest.fixture
def site(chromium, tmp_path, site_settings):
    """A new `homegame serve`, for a test of the first link or one that kills the server. `live_site` is quicker."""
    with Server(tmp_path, HOMEGAME_HOSTS=LAN_NAME, **site_settings) as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture
def first_host(new_phone, site):
    """The phone of someone who has followed the first link of `site`, and made an account and a club in the forms."""
    phone = new_phone()
    phone.goto(site.link.replace("127.0.0.1", LAN_NAME))
    assert not phone.evaluate("isSecureContext")
    phone.get_by_label("Your name").fill("Ana")
    phone.get_by_label("Username").fill("ana")
    phone.get_by_label("Password").fill("four-flush-river")
    tap(phone, "Make my account")
    phone.get_by_label("Club name").fill("Fridays")
    expect(phone.get_by_label("Time zone")).to_have_value("America/Los_Angeles")
    phone.get_by_label("Smallest chip").fill("0.25")
    tap(phone, "Make the club")
    return phone


@pytest.fixture(scope="package")
def x_display():
    """The name of a virtual screen."""
    if not (shutil.which("Xvfb") and shutil.which("WebKitWebDriver")):
        pytest.skip("no WebKit: install webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(x_display, live_site, tmp_path):
    """Selenium's driver of WebKitGTK, the nearest thing to an iPhone's Safari. It reaches `live_site.url`."""
    from selenium.webdriver import webkitgtk
    from selenium.webdriver.webkitgtk.webdriver import WebDriver

    options = webkitgtk.options.Options()
    options.add_argument("--automation")
    folders = {f"XDG_{kind}_HOME": str(tmp_path / "webkit") for kind in ("CACHE", "CONFIG", "DATA")}
    env = os.environ | folders | {"DISPLAY": x_display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with WebDriver(options, webkitgtk.service.Service(shutil.which("WebKitWebDriver"), env=env)) as driver:
        driver.implicitly_wait(20)
        yield driver


@pytest.fixture
def webkit_host(webkit, story, live_site, settings):
    """WebKit, signed in as Ana at her club's first page."""
    webkit.get(f"{live_site.url}/sign-in/")  # a cookie can be set only for the site that is open
    webkit.add_cookie({"name": settings.SESSION_COOKIE_NAME, "value": browser_of(story.owner).session.session_key})
    webkit.get(f"{live_site.url}/clubs/{story.club.pk}/")
    return webkit
