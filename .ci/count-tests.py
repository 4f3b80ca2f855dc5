"""Reads Meson's testlog.json. Prints how many test cases passed, and then a line for each that failed."""

import json
import sys
from pathlib import Path


def judge(log: Path) -> tuple[int, list[str]]:
    passed = 0
    failures: list[str] = []
    for line in log.read_text(encoding="utf-8").splitlines():
        program = json.loads(line)
        cases = [case for case in program["stdout"].splitlines() if case.startswith(("ok ", "not ok "))]
        # A skipped case has shown nothing, so it counts as failed.
        bad = [case for case in cases if case.startswith("not ok ") or "# SKIP" in case]
        is_ok = program["result"] == "OK"
        passed += len(cases) - len(bad) if cases else is_ok
        failures += [f"{program['name']}: {case}" for case in bad or ([] if is_ok else [program["result"]])]
    return passed, failures


if __name__ == "__main__":
    count, failed = judge(Path(sys.argv[1]))
    print(count, *failed, sep="\n")
