"""The site: settings, URLs, the WSGI and Celery apps, and the `emendo` entry point."""
