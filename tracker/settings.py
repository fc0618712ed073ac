"""Django's settings. What a host may change comes from the environment: see docs/running.md."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from tracker.server.address_settings import address_settings
from tracker.server.data_folder import data_folder, secret_key
from tracker.server.mail_settings import mail_settings

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
DATA = data_folder()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = os.environ.get("HOMEGAME_SECRET_KEY") or secret_key(DATA)
DEBUG = os.environ.get("HOMEGAME_DEBUG") == "1"
DEMO = False  # `serve --demo` turns it on

SITE_URL = os.environ.get("HOMEGAME_URL", "").rstrip("/")
PROXY = os.environ.get("HOMEGAME_PROXY", "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("HOMEGAME_HOSTS", "").replace(",", " ").split()]
globals().update(address_settings(SITE_URL, PROXY, ALLOWED_HOSTS))

database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "homegame.sqlite3"}
if url := os.environ.get("DATABASE_URL"):
    database = dict(dj_database_url.parse(url))
database |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if database["ENGINE"].endswith("sqlite3"):
    # IMMEDIATE makes writers queue up front. A deferred transaction that turns to writing fails instead.
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Each of ten threads has a page cache, which any other's write empties, so 256 kB each is enough.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-256",
    }
elif database["ENGINE"].endswith("postgresql"):
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, but its driver cannot be loaded. Install PostgreSQL’s client library "
            '(libpq5 on Debian and Raspberry Pi OS), or on a 64-bit system run: pip install "psycopg[binary]"'
        ) from None
    database["OPTIONS"] = {"connect_timeout": 5} | database.get("OPTIONS", {})
DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or "memory://localhost//"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"polling_interval": 0.1}
    if CELERY_BROKER_URL.startswith("memory:")
    # No emulated acknowledgements: any that fail while Redis is down block the worker for good. Leases replace them.
    else {"ack_emulation": False, "socket_connect_timeout": 5, "socket_timeout": 30, "socket_keepalive": True}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "homegame"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1  # so that a busy worker does not hoard jobs that an idle one could run
CELERY_DB_REUSE_MAX = 1000  # or else each job opens a connection of its own
CELERY_IMPORTS = ["tracker.jobs.tasks"]
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # it keeps no file: the jobs' rows say what is due
CELERY_BEAT_SCHEDULE = {"tick": {"task": "homegame.tick", "schedule": 5, "options": {"expires": 30}}}
WEB_ONLY = os.environ.get("HOMEGAME_WEB_ONLY") == "1"
if WEB_ONLY and CELERY_BROKER_URL.startswith("memory:"):
    raise ImproperlyConfigured("HOMEGAME_WEB_ONLY needs CELERY_BROKER_URL, or no worker could get the jobs.")

SENDS_EMAIL = bool(url := os.environ.get("HOMEGAME_EMAIL_URL", ""))
if SENDS_EMAIL:
    globals().update(mail_settings(url))
DEFAULT_FROM_EMAIL = os.environ.get("HOMEGAME_EMAIL_FROM") or "homegame@localhost"
EMAIL_TIMEOUT = 10

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "chartkick.django",
    "django_cotton.apps.SimpleAppConfig",  # its loader and tags are listed in TEMPLATES
    "django_htmx",
    "tracker.jobs",
    "tracker.clubs",
    "tracker.ledger",
    "tracker.nights",
    "tracker.tournaments",
    "tracker.hands",
    "tracker.funds",
    "tracker.settleup",
    "tracker.schedule",
    "tracker.stats",
    "tracker.mylink",
    "tracker.imports",
    "tracker.exports",
    "tracker.bankroll",
    "tracker.backups",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tracker.server.headers.head_without_body",
    "tracker.server.headers.response_headers",
    "tracker.server.outages.OutageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tracker.web.ratelimit_middleware.RateLimitMiddleware",
    "axes.middleware.AxesMiddleware",
    "tracker.web.snapshot_middleware.read_in_snapshot",
]
ROOT_URLCONF = "tracker.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel holds the templates inside the package, and a checkout beside it.
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    # Cotton's loader reads DIRS and every app's templates folder, and compiles <c-...> tags.
                    ["django_cotton.cotton_loader.Loader"],
                )
            ],
            "builtins": ["django_cotton.templatetags.cotton", "tracker.web.templatetags", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
COTTON_DIR = "components"  # <c-stat-tile> is templates/components/stat_tile.html
FORM_RENDERER = "tracker.web.forms.Renderer"

STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [PACKAGE / "static"]
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedStaticFilesStorage"}}

USE_I18N = False
TIME_ZONE = "UTC"
MAX_REQUEST_BYTES = 50 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 1000  # above the importer's own limit, which has the better message
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

AUTH_USER_MODEL = "clubs.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in ("MinimumLengthValidator", "CommonPasswordValidator")
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
RATE_LIMITS = os.environ.get("HOMEGAME_RATE_LIMITS") != "off"
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600
SESSION_COOKIE_NAME = "homegame_session"  # cookies ignore ports, and other sites run on localhost too
CSRF_COOKIE_NAME = "homegame_csrf"

# Everyone at a table shares one address, so lock a name at an address, and only for a while.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False  # a try while locked out must not start the 15 minutes again
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "tracker.clubs.accounts.attempted_username"
AXES_LOCKOUT_TEMPLATE = "clubs/locked.html"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tracker.web.authentication.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "tracker.web.schema.Schema",
    "EXCEPTION_HANDLER": "tracker.web.api.exception_response",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Homegame",
    "DESCRIPTION": "The book-keeper of a poker home game. Amounts are decimal text in the club's currency.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "StageEnum": "tracker.imports.models.Stage",
        "EntryWayEnum": ["tab", "cash", "paid"],
        "HandStageEnum": "tracker.imports.models.HandStage",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "tracker.server.logs.WithoutSecrets",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("django", "waitress.queue")},
}
