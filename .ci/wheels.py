"""Downloads every dependency as a wheel for each platform, so that no user needs a compiler."""

import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

PLATFORMS = {
    ("darwin", "x86_64"): ["macosx_12_0_x86_64"],
    ("darwin", "arm64"): ["macosx_12_0_arm64"],
    ("win32", "AMD64"): ["win_amd64"],
    ("win32", "ARM64"): ["win_arm64"],
    ("linux", "aarch64"): ["manylinux_2_28_aarch64", "manylinux2014_aarch64"],
}

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
declared = [*map(Requirement, project["project"]["dependencies"])]
for (system, machine), tags in PLATFORMS.items():
    # pip would judge the markers by the machine that it runs on.
    there = {"sys_platform": system, "platform_machine": machine}
    wanted = [
        f"{r.name}{r.specifier}" for r in declared if not r.marker or r.marker.evaluate(there)
    ]
    for python in ("3.11", "3.14"):
        print(system, machine, python, flush=True)
        pip = [sys.executable, "-m", "pip", "download", "-q", "--only-binary=:all:"]
        options = [f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
        subprocess.run([*pip, *options, f"--dest={sys.argv[1]}", *wanted], check=True)
