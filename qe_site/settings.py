"""Settings. All that can be changed comes from the environment: see docs/running.md."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from qe_site.home import open_home, secret_key

django_stubs_ext.monkeypatch()  # lets Django's classes take type parameters at run time

HOME = open_home()
_PACKAGE = Path(__file__).parent
# A wheel carries the templates and the bundle inside this package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = False
SECRET_KEY = os.environ.get("EMENDO_SECRET_KEY") or secret_key(HOME)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
PUBLIC_URL = os.environ.get("EMENDO_URL", "").rstrip("/")
if PUBLIC_URL:
    _url = urlsplit(PUBLIC_URL)
    if _url.scheme not in ("http", "https") or not _url.hostname or _url.path:
        raise ImproperlyConfigured("EMENDO_URL must look like https://emendo.example.com")
    ALLOWED_HOSTS.append(_url.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]  # a load balancer asks without TLS
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "editor",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "ninja",  # serves the API page's scripts from here
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "qe_site.headers.protect",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "editor.views.deeds.record",
]
ROOT_URLCONF = "qe_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "editor.templatetags.figures",
                "editor.templatetags.links",
                "editor.templatetags.texts",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static" / "bundle"]
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = HOME / "files"
FILE_UPLOAD_PERMISSIONS = 0o600
if _bucket := os.environ.get("EMENDO_S3_BUCKET"):  # boto3 reads the AWS_ variables itself
    STORAGES = {
        "default": {
            "BACKEND": "storages.backends.s3.S3Storage",
            "OPTIONS": {"bucket_name": _bucket},
        },
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HOME / "emendo.sqlite3",
    "CONN_MAX_AGE": 600,
    "OPTIONS": {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    },
}
# A server that has vanished is noticed within half a minute. The URL's own options win.
_POSTGRES_OPTIONS = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
DATABASES: dict[str, Any] = {"default": _SQLITE}
if _database := os.environ.get("DATABASE_URL"):
    _server = dj_database_url.parse(_database, conn_max_age=600, conn_health_checks=True)
    if _server["ENGINE"] != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name")
    DATABASES["default"] = {**_server, "OPTIONS": _POSTGRES_OPTIONS | _server.get("OPTIONS", {})}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "editor.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
OIDC: dict[str, str] = {}
if os.environ.get("EMENDO_OIDC_ISSUER"):
    OIDC = {
        name: os.environ.get(f"EMENDO_OIDC_{name.upper()}", "")
        for name in ("issuer", "client_id", "client_secret")
    }
    if not all(OIDC.values()):
        raise ImproperlyConfigured("Set EMENDO_OIDC_CLIENT_ID and EMENDO_OIDC_CLIENT_SECRET too.")
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
TIME_ZONE = "UTC"
USE_I18N = False

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL := os.environ.get("REDIS_URL"):
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "max_retries": 0,  # for sending. A worker tries to connect for ever.
        "socket_connect_timeout": 1,
        "socket_timeout": 2,
    }
else:
    CELERY_BROKER_TRANSPORT = "qe_site.folder_queue:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": HOME / "queue"}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_DB_REUSE_MAX = 1000  # or Celery would connect to the database anew for each task
CELERY_TASK_DEFAULT_QUEUE = "scoring"
CELERY_TASK_ROUTES = {"import_*": {"queue": "imports"}, "make_version": {"queue": "training"}}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # a request never waits for the broker: the sweep finds the work
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"class": "qe_site.logs.Discreet"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "editor": {"level": "INFO"},
        "django": {"level": "ERROR"},
        "huggingface_hub": {"level": "ERROR"},
        "kombu": {"level": "ERROR"},
    },
}
