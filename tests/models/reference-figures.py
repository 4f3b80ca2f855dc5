#!/usr/bin/python3
"""Prints the figures that the tests quote for the models that have no closed form.

The equations are typed afresh, and solved by SciPy's DOP853 at rtol = atol = 1e-12, from event to event.
"""

from typing import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import solve_ivp

Vector = NDArray[np.float64]


def report(name: str, flow: Callable[[Vector], list[float]], guards: list[Callable[[Vector], float]],
           jump: Callable[[int, Vector], list[float]], start: list[float], end: float, step: float) -> None:
    """A jump is taken where a guard rises through zero."""
    events = [lambda _, x, guard=guard: guard(x) for guard in guards]
    for event in events:
        vars(event).update(terminal=True, direction=1)
    t, x, times = 0.0, np.array(start), []
    while True:
        arc = solve_ivp(lambda _, x: flow(x), (t, end), x, "DOP853", events=events, rtol=1e-12, atol=1e-12, max_step=step)
        t, x = arc.t[-1], arc.y[:, -1]
        if arc.status == 0:
            break
        times.append(t)
        x = np.array(jump(next(k for k, found in enumerate(arc.t_events) if len(found)), x))
    print(f"{name}: {len(times)} jumps, first {times[0]:.10g}, last {times[-1]:.10g}, final state", *(f"{v:.10g}" for v in x))


def steer(x: Vector) -> list[float]:
    aim = np.arctan2(x[1], x[0]) + np.pi / 2 + 0.45 * x[3]
    return [5 * np.cos(x[2]), 5 * np.sin(x[2]), 0.5 + 3 * np.sin(aim - x[2]), 0]


CLOSED, CONDUCTING, BLOCKED = 0, 1, 2


def convert(x: Vector) -> list[float]:
    i, v, _, mode = x
    return [{CLOSED: 5, CONDUCTING: 5 - v, BLOCKED: 0}[mode], ((i if mode == CONDUCTING else 0) - v / 40) / 0.05, 1, 0]


report("spiking-neuron", lambda x: [0.04 * x[0] ** 2 + 5 * x[0] + 150 - x[1], 0.02 * (0.2 * x[0] - x[1])],
       [lambda x: x[0] - 30], lambda _, x: [-50, x[1] + 2], [-65, -13], 200, 0.05)
report("event-triggered", lambda x: [x[1], -2 * x[0] + 3 * x[1] + x[2] - 4 * x[3], 0, 0],
       [lambda x: np.hypot(*(x[:2] - x[2:])) - 0.15 * np.hypot(*x[:2]) - 0.005],
       lambda _, x: [*x[:2], *x[:2]], [1, 1, 1, 1], 8, 0.005)
report("vehicle-on-track", steer, [lambda x: -x[3] * (np.hypot(*x[:2]) - 10) - 0.8],
       lambda _, x: [*x[:3], -x[3]], [10, 0, np.pi / 2, 1], 14, 0.02)
report("boost-converter", convert,
       [lambda x: x[2] - (0.125 if x[3] == CLOSED else 0.25), lambda x: -x[0] if x[3] == CONDUCTING else -1],
       lambda k, x: [0, x[1], x[2], BLOCKED] if k == 1 else [*x[:3], CONDUCTING] if x[3] == CLOSED else [*x[:2], 0, CLOSED],
       [0, 5, 0, CLOSED], 7.9, 0.005)


def walk(x: Vector) -> list[float]:
    fall = np.sin(x[0] - 0.009)
    return [x[2], x[3], fall, fall + (x[2] ** 2 - np.cos(x[0] - 0.009)) * np.sin(x[1])]


report("simplest-walker", walk, [lambda x: x[1] - 2 * x[0] if x[0] < -0.05 else -1],
       lambda _, x: [-x[0], -2 * x[0], np.cos(2 * x[0]) * x[2], np.cos(2 * x[0]) * (1 - np.cos(2 * x[0])) * x[2]],
       [0.2, 0.4, -0.2, -0.016], 60, 0.05)

MASSES = np.array([5, 10, 5])  # stance leg, hip, swing leg
REACHES = np.array([[0.5, 0], [1, 0], [1, -0.5]])  # of each mass, along each leg


def locate(angles: Vector) -> tuple[Vector, Vector]:
    """The places of the masses from the stance foot, and their derivatives by the angles."""
    up, along = np.array([np.sin(angles), np.cos(angles)]), np.array([np.cos(angles), -np.sin(angles)])
    return REACHES @ up.T, REACHES[:, None, :] * along


def stride(x: Vector) -> list[float]:
    """By d'Alembert's principle."""
    _, jacobians = locate(x[:2])
    pulls = (REACHES * x[2:] ** 2) @ np.array([np.sin(x[:2]), np.cos(x[:2])]).T - [0, 9.81]
    inertia = np.einsum("m,mki,mkj->ij", MASSES, jacobians, jacobians)
    return [*x[2:], *np.linalg.solve(inertia, np.einsum("m,mki,mk->i", MASSES, jacobians, pulls))]


def strike(_: int, x: Vector) -> list[float]:
    """The velocities after it are the nearest, in kinetic energy, that the new stance allows."""
    before, after = (locate(x[:2])[1] @ x[2:])[::-1], locate(x[1::-1])[1]
    inertia = np.einsum("m,mki,mkj->ij", MASSES, after, after)
    return [x[1], x[0], *np.linalg.solve(inertia, np.einsum("m,mki,mk->i", MASSES, after, before))]


report("compass-gait", stride, [lambda x: x[0] + x[1] - np.pi / 30 if x[0] - x[1] > 0.3 else -1], strike,
       [-0.22, 0.32, 1.09, 0.38], 15, 0.005)
report("buck-converter", lambda x: [(x[1] - x[0] / 22) / 0.047, (24 * x[3] - x[0]) / 20, 1, 0],
       [lambda x: x[2] - 0.4, lambda x: (1 - 2 * x[3]) * (3.8 + 11 * x[2] - 8.4 * (x[0] - 11.3))],
       lambda k, x: [*x[:3], 1 - x[3]] if k else [*x[:2], 0, float(8.4 * (x[0] - 11.3) < 3.8)], [12, 0.55, 0, 0], 4.1, 0.005)
