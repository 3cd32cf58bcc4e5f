"""Bundles the browser code when the package is built, so that the repository holds no bundle."""

import shutil
import subprocess
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Emendo needs Node.js 20 or newer, with npm.")
        for arguments in (["ci", "--no-audit", "--no-fund"], ["run", "build"]):
            subprocess.run([npm, *arguments], cwd=self.root, check=True)
        if version != "editable":
            build_data["force_include"]["templates"] = "qe_site/templates"
            build_data["force_include"]["static/bundle"] = "qe_site/static/bundle"
