#!/usr/bin/python3
"""Prints the figures that the tests quote for orbits with no closed form.

Each return map is typed afresh and solved by SciPy's DOP853 at 1e-13. Its derivative is a central difference, so no
saltation matrix has a part in it.
"""

from typing import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

Vector = NDArray[np.float64]
Map = Callable[[Vector], tuple[Vector, float]]


def flow_until(flow: Callable[[float, Vector], list[float]], guard: Callable[[float, Vector], float], start: list[float],
               t: float = 0, step: float = 0.05) -> tuple[Vector, float]:
    vars(guard).update(terminal=True, direction=1)
    arc = solve_ivp(flow, (t, t + 20), start, "DOP853", events=guard, rtol=1e-13, atol=1e-14, max_step=step)
    return arc.y[:, -1], arc.t[-1]


def analyse(step: Map, guess: list[float]) -> tuple[float, NDArray[np.complex128]]:
    x, unit = np.array(guess), 1e-6 * np.eye(len(guess))
    for _ in range(6):
        slopes = np.array([step(x + e)[0] - step(x - e)[0] for e in unit]).T / 2e-6
        x = x - np.linalg.solve(slopes - np.eye(len(x)), step(x)[0] - x)
    return step(x)[1], np.linalg.eigvals(slopes)


def doubling(family: Callable[[float], Map], guess: list[float], low: float, high: float) -> float:
    return float(brentq(lambda p: np.prod(analyse(family(p), guess)[1] + 1).real, low, high, xtol=1e-11))


def walker(slope: float) -> Map:
    def step(z: Vector) -> tuple[Vector, float]:
        x, t = flow_until(
            lambda _, x: [x[2], x[3], np.sin(x[0] - slope), np.sin(x[0] - slope) + (x[2] ** 2 - np.cos(x[0] - slope)) * np.sin(x[1])],
            lambda _, x: x[1] - 2 * x[0] if x[0] < -0.1 else -1, [z[0], 2 * z[0], z[1], (1 - np.cos(2 * z[0])) * z[1]])
        return np.array([-x[0], np.cos(2 * x[0]) * x[2]]), t
    return step


def buck(supply: float) -> Map:
    def step(z: Vector) -> tuple[Vector, float]:
        x, t = flow_until(lambda _, x: [(x[1] - x[0] / 22) / 0.047, -x[0] / 20],
                          lambda t, x: 3.8 + 11 * t - 8.4 * (x[0] - 11.3), list(z))
        return flow_until(lambda _, x: [(x[1] - x[0] / 22) / 0.047, (supply - x[0]) / 20], lambda t, _: t - 0.4, list(x), t)
    return step


def impacts(omega: float) -> Map:
    def step(z: Vector) -> tuple[Vector, float]:
        x, t = flow_until(lambda t, x: [x[1], np.cos(omega * t) - x[0]], lambda _, x: -x[0], [0, z[1]], z[0])
        return np.array([t - 2 * np.pi / omega, -0.8 * x[1]]), t - z[0]
    return step


def hopper(z: Vector) -> tuple[Vector, float]:
    """From apex to apex, at the energy 1.61."""
    fall = np.sqrt(2 * (z[0] - np.cos(np.pi / 6)))
    x, t = flow_until(lambda _, x: [*x[2:], *(10.7 * (1 / np.hypot(*x[:2]) - 1) * x[:2] - [0, 1])],
                      lambda _, x: np.hypot(*x[:2]) - 1, [-0.5, np.cos(np.pi / 6), np.sqrt(2 * (1.61 - z[0])), -fall])
    return np.array([x[1] + x[3] ** 2 / 2]), fall + t + x[3]


def lift_off_speed(k: float) -> float:
    """Upward, from a touchdown with no fall before it."""
    return float(flow_until(lambda _, x: [*x[2:], *(k * (1 / np.hypot(*x[:2]) - 1) * x[:2] - [0, 1])],
                            lambda _, x: np.hypot(*x[:2]) - 1,
                            [-0.5, np.cos(np.pi / 6), np.sqrt(2 * (1.61 - np.cos(np.pi / 6))), 0])[0][3])


np.set_printoptions(precision=8)
print("walker", *analyse(walker(0.009), [0.2, -0.2]), *analyse(walker(0.009), [0.194, -0.204]))
print("walker doubles", doubling(walker, [0.237, -0.232], 0.015, 0.0152))
print("buck", *analyse(buck(24), [12.02, 0.606]), "doubles", doubling(buck, [12.03, 0.608], 24.4, 24.6))
print("impacts double", doubling(impacts, [2.33, 0.362], 2.64, 2.66))
print("hopper", *analyse(hopper, [0.877]), *analyse(hopper, [0.917]))
print("hopper stops flying", brentq(lift_off_speed, 10, 10.2, xtol=1e-11))
