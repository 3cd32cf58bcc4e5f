"""Pages. Each finds what its user may see, calls a service, and renders the result."""
