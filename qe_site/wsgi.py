import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qe_site.settings")
application = get_wsgi_application()

import qe_site.celery  # noqa: E402, F401  (makes ours the app that tasks are sent through)
