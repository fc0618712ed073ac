"""The real settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["HOMEGAME_DATA"] = folder = tempfile.mkdtemp(prefix="homegame-test-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)

from tracker.settings import *  # noqa: E402, F403
from tracker.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}  # a file, so that threads really contend
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # it need not survive a power cut
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RATE_LIMITS = False  # tests/guard turns them on
