"""Prints pip constraints that pin each dependency to its lower bound in pyproject.toml."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
for_users = [each for name in extras if name not in ("test", "dev") for each in extras[name]]
for requirement in (*project["dependencies"], *for_users):
    if ">=" not in requirement:
        sys.exit(f"{requirement} has no lower bound.")
    print(requirement.replace(">=", "=="))
