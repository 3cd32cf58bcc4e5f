"""The HTTP API. Like the pages, it only calls the services."""
