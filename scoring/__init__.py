"""Quality estimation for machine translation, as a plain Python library."""
