#!/usr/bin/python3
"""budgets.py HYARC-CLI BENCH-HYARC: start-up, scaling, memory, compiling, CSV and sweeps against their targets."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5

BALLS = """n = {count}
state h = 1 + (0:n-1) * pi / 314 * 100 / n
state v = zeros(n, 1)
flow when all(h >= 0), h' = v; v' = -9.8; end
hit = h <= 0 & v <= 0;
jump when any(hit), v+ = v .* (1 - 2 * hit); end
option tspan = [0, 1e7]; option jspan = [0, {jumps}]; option refine = 1
"""
WAVE = "state y = 1; state w = 0; flow, y' = w; w' = -y; end; option sample = 5e-6"


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    numbers: list[float]


def run_once(command: list[str]) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        words = process.stdout.read().split() if process.stdout else []
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    numbers = [float(word) for word in words] if command[0] == sys.argv[2] else []
    return Run(time.perf_counter() - started, usage.ru_maxrss * 1024, numbers)


def run(*command: str) -> Run:
    """The quickest of a few."""
    return min((run_once(list(command)) for _ in range(ROUNDS)), key=lambda done: (done.numbers[:1], done.seconds))


def report(what: str, value: float, unit: str, target: float, is_ceiling: bool = True) -> bool:
    is_met = value <= target if is_ceiling else value >= target
    bound = "at most" if is_ceiling else "at least"
    print(f"| {what} | {value:.3g}{unit} | {bound} {target:g}{unit}{'' if is_met else ', **missed**'} |", flush=True)
    return is_met


def measure(cli: str, bench: str, folder: Path) -> list[bool]:
    def model(text: str) -> str:
        (folder / "model.hyarc").write_text(text, encoding="utf-8")
        return str(folder / "model.hyarc")

    def balls(count: int, jumps: int) -> Run:
        return run(bench, model(BALLS.format(count=count, jumps=jumps)))

    def growth(what: str, small: Run, large: Run) -> list[bool]:
        return [report(f"{what}: time", large.numbers[0] / small.numbers[0], "×", 12),
                report(f"{what}: memory", large.peak_bytes / small.peak_bytes, "×", 12)]

    def sweep(count: int, threads: int) -> Run:
        return run(cli, "sweep", "bouncing-ball", "--jspan=0,20", f"--vary=lambda=0.8:0.9:{count}", f"--threads={threads}", "--csv", os.devnull)

    few, many = balls(1, 100000), balls(1, 1000000)
    rows = run(bench, model(WAVE)).numbers[3]
    writing = run(cli, "run", model(WAVE), "--csv", os.devnull).seconds - run(cli, "run", model(WAVE)).seconds
    short, alone, paired = sweep(10000, 2), sweep(50000, 1), sweep(50000, 2)
    return [
        report("`hyarc-cli run bouncing-ball`, the whole process", 1e3 * run(cli, "run", "bouncing-ball").seconds, " ms", 30),
        *growth("ten times the jumps", few, many),
        *growth("ten times the balls", balls(20, 5000), balls(200, 5000)),
        report("added memory over added numbers of the arc",
               (many.peak_bytes - few.peak_bytes) / (many.numbers[4] - few.numbers[4]), "×", 1.5),
        report("compiling 2,000 states", 1e3 * balls(1000, 0).numbers[0], " ms", 200),
        report("writing CSV, 4 columns", rows / writing / 1e6, " million rows/s", 1, is_ceiling=False),
        report("a sweep of 10,000 runs of the 20-jump ball", short.seconds, " s", 0.5),
        report("a sweep on two threads against one", alone.seconds / paired.seconds, "×", 1.7, is_ceiling=False),
        report("a sweep's memory, for five times the runs", paired.peak_bytes / short.peak_bytes, "×", 1.1),
    ]


def main() -> int:
    print("| what | measured | target |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        return int(not all(measure(sys.argv[1], sys.argv[2], Path(folder))))


if __name__ == "__main__":
    sys.exit(main())
