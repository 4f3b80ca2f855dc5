#!/usr/bin/env python3
"""Stops the build if a file of src/ includes a header that its folder may not use.

Usage: check-layers.py STAMP. docs/architecture.md says what each folder is for.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may also use whatever these use.
USES: dict[str, list[str]] = {
    "base": [],
    "expr": [],
    "system": ["base", "expr"],
    "syntax": ["base"],
    "eval": ["syntax", "expr"],
    "model": ["eval", "system"],
    "arc": ["base"],
    "simulink": ["model"],
    "hyeq": ["simulink", "arc"],
    "solve": ["system", "arc"],
    "verify": ["solve"],
    "orbit": ["solve"],
    "sweep": ["orbit"],
    "type": ["base"],
    "plot": ["arc", "type"],
    "render": ["plot"],
    "equations": ["hyeq", "render"],
    "playback": ["model", "render"],
    "automaton": ["equations", "playback"],
    "view": ["automaton", "verify", "sweep"],
    "cli": ["view"],
    "app/widgets": ["render"],
    "app/document": ["view"],
    "app/editor": ["app/document", "app/widgets"],
    "app/equations": ["app/document", "app/widgets"],
    "app/explore": ["app/document", "app/widgets"],
    "app/reference": ["app/widgets"],
    "app/sweeps": ["app/explore"],
    "app/teach": ["app/explore"],
    "app/window": ["app/editor", "app/equations", "app/reference", "app/sweeps", "app/teach"],
}


def folder_of(path: str) -> str | None:
    return next((folder for folder in USES if path.startswith(folder + "/")), None)


def reach(folder: str) -> set[str]:
    return {folder}.union(*(reach(used) for used in USES[folder]))


def is_private(header: str, folder: str) -> bool:
    """A header in a subfolder, or one that says so in its name, is for its own folder and its tests."""
    name = header.removeprefix(folder + "/")
    return "/" in name or name.endswith("-private.h")


def judge(header: str, user: str) -> str | None:
    folder = folder_of(header)
    if folder is None:
        return "name it from src/, as in solve/hy-solver.h"
    if folder not in reach(user):
        return f"{user}/ may not use {folder}/"
    if folder != user and is_private(header, folder):
        return f"it is private to {folder}/"
    return None


def find_faults(source: Path) -> Iterator[str]:
    for file in sorted(source.rglob("*.[ch]")):
        user = folder_of(file.relative_to(source).as_posix())
        if user is None:
            yield f"{file}: error: its folder is not listed in {__file__}"
            continue
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            include = re.match(r'#include "(?!.*-resource\.h)(.*)"', line)
            if include and (fault := judge(include[1], user)):
                yield f"{file}:{number}: error: cannot include {include[1]}: {fault}"


if __name__ == "__main__":
    if faults := "\n".join(find_faults(Path(__file__).parent)):
        sys.exit(faults)
    Path(sys.argv[1]).touch()
