"""Prints how many test cases passed and how many failed, from Meson's testlog.json."""

import json
import sys
from pathlib import Path


def count(log: Path) -> tuple[int, int]:
    passed = failed = 0
    for line in log.read_text(encoding="utf-8").splitlines():
        program = json.loads(line)
        cases = [case for case in program["stdout"].splitlines() if case.startswith(("ok ", "not ok "))]
        # A skipped case has shown nothing, so it counts as failed.
        good = sum(case.startswith("ok ") and "# SKIP" not in case for case in cases)
        if program["result"] == "OK":
            passed += good if cases else 1
            failed += len(cases) - good
        else:
            passed += good
            failed += max(len(cases) - good, 1)
    return passed, failed


if __name__ == "__main__":
    print(*count(Path(sys.argv[1])))
