"""Settings, all from the environment. With none set, the site runs on one computer with SQLite and no Redis.

docs/reference/hosting.md explains each variable.
"""

import zoneinfo
from datetime import timedelta
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from config import environment
from config.home import find_home, secret_key

django_stubs_ext.monkeypatch()

HOME = find_home()
RESTORE_NOTE = HOME / "restore-under-way"
SECRET_KEY = environment.text("HIGHGROUND_SECRET_KEY") or secret_key(HOME)
DEBUG = environment.flag("HIGHGROUND_DEBUG")

# Where people reach the site. Links in mail and QR codes start with it, and https turns on everything that needs it.
SITE_URL = environment.site_address("HIGHGROUND_URL", "http://127.0.0.1:8000")
_site = urlsplit(SITE_URL)
_https = _site.scheme == "https"
FURTHER_HOSTS = environment.words("HIGHGROUND_HOSTS")
ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1", "[::1]", *FURTHER_HOSTS]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
_proxies = environment.networks("HIGHGROUND_PROXY", "localhost")
TRUSTED_PROXIES = _proxies if _https else []
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
CONTENT_SECURITY_POLICY = {
    "default-src": "'self'",
    "img-src": "'self' data:",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}

INSTALLED_APPS = [
    "campaign",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "campaign.web.middleware.headers.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.web.middleware.headers.no_caching",
    "campaign.web.sending.repeats.RepeatMiddleware",
    "campaign.web.middleware.nul.NulMiddleware",
    "campaign.web.middleware.outages.closed_during_restore",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaign.web.accounts.sessions.BrowserMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.web.sending.unsent.UnsentMiddleware",
    "campaign.web.sending.encodings.EncodingMiddleware",
    "campaign.web.middleware.refusal_pages.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]
CSRF_FAILURE_VIEW = "campaign.web.sending.unsent.csrf_failure"
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [str(files("spacebattle") / "scenarios")],  # each scenario has the sheets of its own pack
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaign.web.frame.context.site",
            ]
        },
    }
]

# Static files are served from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a large battle's record sheets have a field for every box

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if _database := environment.database("DATABASE_URL"):
    DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "site.sqlite3", "CONN_MAX_AGE": 600}
    }
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A transaction takes the write lock as it begins, so it waits its turn where a deferred one would fail halfway.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }

REDIS_URL = environment.redis_address("REDIS_URL")
REDIS_TIMEOUTS = {"socket_connect_timeout": 2, "socket_timeout": 2}
CACHES: dict[str, dict[str, Any]] = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
if REDIS_URL:
    CACHES = {"default": {"BACKEND": "config.cache.ForgivingRedisCache", "LOCATION": REDIS_URL}}
    CACHES["default"]["OPTIONS"] = REDIS_TIMEOUTS
DELIVERS_JOBS = True
JOB_COURIER = "config.celery.deliver"  # by name, since Celery is slow to import and most commands send nothing
JOB_LEASE_SECONDS = environment.seconds("HIGHGROUND_JOB_LEASE", 30)
SWEEP_SECONDS = environment.seconds("HIGHGROUND_SWEEP", 5)

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "accounts:home"
SESSION_COOKIE_AGE = 90 * 24 * 3600
# A club shares one address, so one member's mistakes must not lock the others out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False

MAIL_ENABLED = bool(environment.text("EMAIL_URL"))
globals().update(environment.mail_server("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("HIGHGROUND_MAIL_FROM", f"High Ground <highground@{_site.hostname}>")
WEBHOOK_ORIGINS = environment.words("HIGHGROUND_WEBHOOK_ORIGINS")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "High Ground",
    "DESCRIPTION": "All that a player or referee can do on a page. Scripts sign in with a personal token.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": ["campaign.api.base.schema.describe_structs"],
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False
# The system's zone data may be years old, and would put a deadline at the wrong hour.
zoneinfo.reset_tzpath([str(files("tzdata") / "zoneinfo"), *zoneinfo.TZPATH])

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": environment.log_level("HIGHGROUND_LOG")},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
