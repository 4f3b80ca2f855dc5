#!/usr/bin/python3
"""compare.py CASES HYARC GSL [SUNDIALS]: Hyarc beside its peers on four workloads in the folder CASES.

Each peer gets the fastest of its methods that is sound: one that finds every jump, with the last within
1e-5 (relative) of the known time. Exits with 1 if Hyarc misses its target against SUNDIALS.
"""

import importlib.util
import json
import math
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

SOUND = 1e-5
ROUNDS = 7
WORKLOADS = ["ball", "neuron", "hundred-balls", "van-der-pol"]
TABLES = ["bogacki-shampine", "cash-karp", "verner"]


@dataclass
class Result:
    method: str
    seconds: float
    error: float


def run(command: list[str], method: str, known: float) -> Result:
    seconds, last_jump = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[:2]
    return Result(method, float(seconds), abs(float(last_jump) - known))


def candidates(name: str, cases: Path, programs: list[str]) -> dict[str, dict[str, list[str]]]:
    """For each column, the command for each method to try."""
    def peer(program: list[str], smooth: list[str], stiff: list[str]) -> dict[str, list[str]]:
        return {method: [*program, name, method] for method in (stiff if name == "van-der-pol" else smooth) if program}

    has_scipy = importlib.util.find_spec("scipy") is not None
    scipy = [sys.executable, str(Path(__file__).with_name("peer-scipy.py"))] if has_scipy else []
    return {
        "Hyarc": {"auto": [programs[0], str(cases / f"{name}.hyarc")]},
        "SUNDIALS": peer(programs[2:], [*TABLES, *(f"{table}, reset" for table in TABLES), "bdf"], ["bdf"]),
        "SciPy": peer(scipy, ["DOP853", "LSODA"] if name == "neuron" else ["RK23"], ["LSODA"]),
        "bare GSL": peer(programs[1:2], ["rkck", "rk8pd"], ["bsimp"]),
    }


def measure(columns: dict[str, dict[str, list[str]]], known: float) -> dict[str, Result]:
    """Rounds take turns between the columns, so that a busy moment falls on all alike."""
    best: dict[str, Result] = {}
    for column, methods in columns.items():
        tried = [run(command, method, known) for method, command in methods.items()]
        sound = [result for result in tried if result.error <= SOUND * known]
        if sound:
            best[column] = min(sound, key=lambda result: result.seconds)
    for _ in range(ROUNDS):
        for column, result in best.items():
            if result.seconds < 1:
                result.seconds = min(result.seconds, run(columns[column][result.method], result.method, known).seconds)
    return best


def main() -> int:
    cases, programs = Path(sys.argv[1]), sys.argv[2:]
    ratios: list[float] = []
    is_accurate = True
    print("Microseconds for each jump (error of the last jump time), and the method\n")
    print("| workload | Hyarc | SUNDIALS | SciPy | bare GSL | Hyarc / SUNDIALS |\n|" + " --- |" * 6)
    for case in json.loads((cases / "cases.json").read_text(encoding="utf-8")):
        if case["name"] not in WORKLOADS:
            continue
        columns = candidates(case["name"], cases, programs)
        best = measure(columns, case["summary"]["tf"])
        cells = [case["name"]]
        for column, methods in columns.items():
            if result := best.get(column):
                each = float(f"{1e6 * result.seconds / case['summary']['jump_count']:.3g}")
                cells.append(f"{each:,g} ({result.error:.0e}) {result.method}")
            else:
                cells.append("not sound" if methods else "missing")
        if "SUNDIALS" in best:
            ratios.append(best["Hyarc"].seconds / best["SUNDIALS"].seconds)
            is_accurate &= best["Hyarc"].error <= best["SUNDIALS"].error
        print("|", " | ".join(cells), "|", f"{ratios[-1]:.2f}" if "SUNDIALS" in best else "", "|", flush=True)
    mean = statistics.geometric_mean(ratios) if ratios else math.nan
    print(f"\nGeometric mean: {mean:.2f}" if ratios else "\nSUNDIALS is missing: see docs/performance.md")
    return int(bool(ratios) and (mean > 0.45 or max(ratios) > 1 or not is_accurate))


if __name__ == "__main__":
    sys.exit(main())
