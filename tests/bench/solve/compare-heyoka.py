#!/usr/bin/python3
"""compare-heyoka.py CASES BENCH-REPEAT [PEER-HEYOKA]: Hyarc beside heyoka on the non-stiff workloads in CASES.

heyoka gets the loosest tolerance, from 1e-6 down, at which its error is at most twice Hyarc's, or is rounding.
Exits with 1 if Hyarc misses a target.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 7
TOLERANCES = [f"1e-{digits}" for digits in range(6, 17)]
ROUNDING = 1e-11
SWEEP = ["1.3", "1.75", "10000"]


@dataclass
class Result:
    seconds: float
    error: float
    compiling: float


def parse(line: str, known: float) -> Result:
    seconds, answer, compiling = map(float, line.split())
    return Result(seconds, abs(answer - known), compiling)


def quickest(results: list[Result]) -> Result:
    return Result(min(each.seconds for each in results), results[0].error, min(each.compiling for each in results))


def start(command: list[str]) -> subprocess.Popen[str]:
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def solve(process: subprocess.Popen[str], known: float) -> Result:
    assert process.stdin and process.stdout
    print(file=process.stdin, flush=True)
    return parse(process.stdout.readline(), known)


def time_alone(hyarc: list[str], known: float, rounds: int) -> Result:
    with start(hyarc) as process:
        return quickest([solve(process, known) for _ in range(rounds)])


def race(hyarc: list[str], heyoka: list[str], known: float) -> tuple[Result, Result, str]:
    """Each keeps one process, and the two take turns, so that a busy moment falls on both alike."""
    with start(hyarc) as own:
        ours = [solve(own, known)]
        for tolerance in TOLERANCES:
            with start([*heyoka, tolerance]) as peer:
                theirs = [solve(peer, known)]
                if theirs[0].error > max(2 * ours[0].error, ROUNDING * abs(known)) and tolerance != TOLERANCES[-1]:
                    continue
                for _ in range(ROUNDS):
                    ours.append(solve(own, known))
                    theirs.append(solve(peer, known))
                break
    return quickest(ours), quickest(theirs), tolerance


def time_discs(bench: str, cases: Path, count: int, side: int) -> float:
    """Microseconds for each of 2,000 jumps."""
    text = (cases / "discs-50.hyarc").read_text(encoding="utf-8")
    text = text.replace("n = 50", f"n = {count}").replace("m = 8", f"m = {side}").replace("[0, 200]", "[0, 2000]")
    with tempfile.NamedTemporaryFile("w", suffix=".hyarc", encoding="utf-8") as model:
        print(text, file=model, flush=True)
        return 1e6 * time_alone([bench, model.name], 0, 3).seconds / 2000


def main() -> int:
    cases, bench, peer = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
    ratios: list[float] = []
    compiles_quickly = True
    print("Microseconds for each jump, or each run of the table (error), and milliseconds to compile\n")
    print("| workload | Hyarc | heyoka | its tolerance | Hyarc / heyoka | Hyarc compiles | heyoka compiles |\n|" + " --- |" * 7)
    for case in json.loads((cases / "cases.json").read_text(encoding="utf-8")):
        name = case["name"]
        if name == "van-der-pol":
            continue
        hyarc = [bench, str(cases / f"{name}.hyarc"), *(SWEEP if name == "table" else [])]
        count = int(SWEEP[2]) if name == "table" else case["summary"]["jump_count"]
        known = case["summary"]["xf"][0] if name == "table" else case["summary"]["tf"]

        def cell(result: Result, count: int = count) -> str:
            return f"{1e6 * result.seconds / count:.3g} ({result.error:.0e})"

        if not peer:
            ours = time_alone(hyarc, known, ROUNDS)
            print(f"| {name} | {cell(ours)} | missing | | | {1e3 * ours.compiling:.2g} | |", flush=True)
            continue
        ours, theirs, tolerance = race(hyarc, [*peer, name], known)
        ratios.append(ours.seconds / theirs.seconds)
        compiles_quickly &= ours.compiling <= theirs.compiling / 10
        print(f"| {name} | {cell(ours)} | {cell(theirs)} | {tolerance} | {ratios[-1]:.2f} | {1e3 * ours.compiling:.2g} |"
              f" {1e3 * theirs.compiling:.0f} |", flush=True)
    few, many = time_discs(bench, cases, 16, 4), time_discs(bench, cases, 160, 13)
    print(f"\nA jump among 16 discs takes {few:.0f} µs, and among 160 {many:.0f}: {many / few:.1f} times (target 20)")
    if not ratios:
        print("\nheyoka is missing: see docs/performance.md")
        return int(many > 20 * few)
    mean = statistics.geometric_mean(ratios)
    print(f"\nGeometric mean: {mean:.2f} (target 1.5); the worst: {max(ratios):.2f} (target 3)")
    return int(mean > 1.5 or max(ratios) > 3 or not compiles_quickly or many > 20 * few)


if __name__ == "__main__":
    sys.exit(main())
