import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "qe_site.settings")
application = get_wsgi_application()
reverse("home")  # loads the views now, and not during each process's first request

import qe_site.celery  # noqa: E402, F401  (makes ours the app that tasks are sent through)

gc.freeze()  # or each full collection would hold up a request to walk all that is loaded
