#!/usr/bin/env python
"""The `emendo` command, under the name that Django developers expect."""

from qe_site.cli import main

if __name__ == "__main__":
    main()
