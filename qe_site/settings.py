"""Settings. All that can be changed comes from the environment: see docs/running.md."""

import os
from pathlib import Path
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
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _url.scheme == "https"

INSTALLED_APPS = [
    "editor",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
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
]
ROOT_URLCONF = "qe_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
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

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HOME / "emendo.sqlite3",
    "CONN_MAX_AGE": 600,
    "OPTIONS": {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    },
}
_database = os.environ.get("DATABASE_URL")
DATABASES = {
    "default": dj_database_url.parse(_database, conn_max_age=600) if _database else _SQLITE
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "editor.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
TIME_ZONE = "UTC"
USE_I18N = False

if _redis := os.environ.get("REDIS_URL"):
    CELERY_BROKER_URL = _redis
else:
    CELERY_BROKER_TRANSPORT = "qe_site.folder_queue:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": HOME / "queue"}
CELERY_TASK_DEFAULT_QUEUE = "scoring"
CELERY_TASK_ROUTES = {"import_*": {"queue": "imports"}, "make_version": {"queue": "training"}}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # a request never waits for the broker: the sweep finds the work
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "editor": {"level": "INFO"},
        "django": {"level": "ERROR"},
        "huggingface_hub": {"level": "ERROR"},
        "kombu": {"level": "ERROR"},
    },
}
