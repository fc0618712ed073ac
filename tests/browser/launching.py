"""Finding and starting Chromium."""

import shutil

import pytest

FULL_CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
ANY_CHROMIUM = ("chromium-headless-shell", *FULL_CHROMIUM)  # the shell is quicker, since it draws no toolbars
_QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
# A test leaves a page within seconds, before V8's optimized code has repaid the time that it took to compile.
_NO_OPTIMIZING = "--js-flags=--no-maglev --no-turbofan"


def launch(playwright, programs=ANY_CHROMIUM, flags=()):
    """The first of the programs that is installed. Without one, the test is skipped."""
    path = next(filter(None, map(shutil.which, programs)), None) or pytest.skip("no Chromium on the PATH")
    return playwright.chromium.launch(executable_path=path, args=[*_QUIET.split(), _NO_OPTIMIZING, *flags])
