#!/usr/bin/python3
"""peer-scipy.py WORKLOAD METHOD: as the peers in C, on SciPy's solve_ivp."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.integrate import solve_ivp

Vector = np.ndarray


@dataclass
class Workload:
    n_jumps: int
    start: Vector
    flow: Callable[[float, Vector], Vector]
    root: Callable[[float, Vector], float]
    jump: Callable[[Vector], Vector]


def balls(count: int, n_jumps: int) -> Workload:
    def jump(x: Vector) -> Vector:
        lowest = np.argmin(x[:count])
        x[lowest], x[count + lowest] = 1e-300, abs(x[count + lowest])
        return x

    gravity = np.full(count, -9.8)
    start = np.concatenate([1 + np.arange(count) * np.pi / 314, np.zeros(count)])
    return Workload(n_jumps, start, lambda t, x: np.concatenate([x[count:], gravity]), lambda t, x: x[:count].min(), jump)


WORKLOADS = {
    "ball": balls(1, 20000),
    "hundred-balls": balls(100, 5000),
    "neuron": Workload(
        5000,
        np.array([-65.0, -13.0]),
        lambda t, x: np.array([0.04 * x[0] ** 2 + 5 * x[0] + 150 - x[1], 0.02 * (0.2 * x[0] - x[1])]),
        lambda t, x: 30 - x[0],
        lambda x: np.array([-65, x[1] + 8]),
    ),
    "van-der-pol": Workload(
        50,
        np.array([2.0, 0.0, 1.0]),
        lambda t, x: np.array([x[1], 1000 * (1 - x[0] ** 2) * x[1] - x[0], 0]),
        lambda t, x: x[2] * x[0],
        lambda x: np.array([0, x[1], -x[2]]),
    ),
}


def solve(workload: Workload, method: str) -> float:
    setattr(workload.root, "terminal", True)
    setattr(workload.root, "direction", -1)
    t, x = 0.0, workload.start
    for _ in range(workload.n_jumps):
        flow = solve_ivp(workload.flow, (t, 1e6), x, method=method, events=workload.root, rtol=1e-8, atol=1e-10)
        t, x = flow.t[-1], workload.jump(flow.y[:, -1].copy())
    return t


if __name__ == "__main__":
    started = time.process_time()
    last_jump = solve(WORKLOADS[sys.argv[1]], sys.argv[2])
    print(time.process_time() - started, repr(float(last_jump)))
