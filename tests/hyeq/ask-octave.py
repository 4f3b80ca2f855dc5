#!/usr/bin/env python3
"""Writes seeded random programs, with Octave's answers, for test-programs.

    ask-octave.py COUNT SEED > TABLE
    build/tests/hyeq/test-programs TABLE

Each program indexes, grows, shrinks and branches on a vector x. A row has x, the program, and a digest of the
size and the elements of its result r. Programs that Octave refuses are dropped.
"""

import random
import subprocess
import sys
import tempfile

START = "A = [2 7 6; 9 5 1; 4 3 8]; v = [5 -1 4 2]; w = []; s = 0; "
DIGEST = "[size(r), sum(r(:)' .* (1:numel(r)))]"


def index(rng: random.Random) -> str:
    """A whole number from 1 to 3."""
    k = rng.randint(1, 4)
    return rng.choice([str(rng.randint(1, 3)), f"x({k})", f"4 - x({k})", f"mod(x({k}), 3) + 1", f"x(x({k}))"])


def indices(rng: random.Random) -> str:
    a, b = index(rng), index(rng)
    return rng.choice([a, a, ":", f"1:{a}", f"{a}:end", f"[{a}, {b}]", f"end:-1:{a}", f"x(1:3) > {a}", "end"])


def scalar(rng: random.Random, depth: int = 2) -> str:
    leaves = [str(rng.randint(0, 5)), "s", f"x({index(rng)})", f"v({index(rng)})", f"A({index(rng)}, {index(rng)})"]
    if depth == 0:
        return rng.choice(leaves)
    a, b = scalar(rng, depth - 1), scalar(rng, depth - 1)
    return rng.choice([a, f"{a} + {b}", f"{a} - {b}", f"-({a})^2", f"({a}) * ({b})", f"({a} > {b})", "numel(w)",
                       f"sum(v(v > {a}))", f"numel(find(x == {a}))", f"sum(A({indices(rng)}, {index(rng)}))"])


def condition(rng: random.Random) -> str:
    def test() -> str:
        return f"{scalar(rng, 0)} {rng.choice(['<', '>=', '==', '~='])} {scalar(rng, 0)}"

    return rng.choice([test(), f"{test()} && {test()}", f"{test()} || ~({test()})", f"x > {rng.randint(0, 2)}",
                       f"~isempty(w) && w(1) > {scalar(rng, 0)}"])


def statement(rng: random.Random, depth: int, in_loop: bool) -> str:
    a = scalar(rng)
    simple = [f"s = {a};", f"s = s + {a};", f"v({indices(rng)}) = {a};", f"A({indices(rng)}, {indices(rng)}) = {a};",
              f"w(end + 1) = {a};", f"w = [w, v({index(rng)}:3)];", "v(v > s) = 1 - 2 * v(v > s);",
              f"A(:, {index(rng)}) = A({index(rng)}, :)';", f"w = v; w({index(rng)}) = [];", f"A(A > {a}) = 0;",
              f"c = {{v, A, s}}; w = c{{{index(rng)}}}(1, :);", f"p.a(2).b = v; s = p.a(end).b({index(rng)});"]
    if in_loop:
        simple += [f"if {condition(rng)}, {word}; end;" for word in ("break", "continue")] + ["s = s + k;"]
    if depth == 0 or rng.random() < 0.5:
        return rng.choice(simple)

    def block(is_loop: bool = in_loop) -> str:
        return " ".join(statement(rng, depth - 1, is_loop) for _ in range(rng.randint(1, 2)))

    return rng.choice([f"if {condition(rng)}, {block()} end;",
                       f"if {condition(rng)}, {block()} elseif {condition(rng)}, {block()} else, {block()} end;",
                       f"switch {index(rng)}, case 1, {block()} case {{2, 5}}, {block()} otherwise, {block()} end;",
                       f"for k = 1:3, {block(True)} end;", f"for k = [3 1], {block(True)} end;"])


def program(rng: random.Random) -> str:
    body = " ".join(statement(rng, 2, False) for _ in range(rng.randint(1, 3)))
    result = rng.choice(["[s, v, w, A(:)']"] * 3 + [f"A({indices(rng)}, {indices(rng)})", f"v({indices(rng)})"])
    return f"{START}{body} r = {result};"


def main() -> None:
    count, seed = int(sys.argv[1]), int(sys.argv[2])
    rng = random.Random(seed)
    rows = [(" ".join(str(rng.randint(1, 3)) for _ in range(4)), program(rng)) for _ in range(count)]
    with tempfile.NamedTemporaryFile("w", suffix=".m") as script:
        for number, (x, text) in enumerate(rows):
            script.write(f"clear; try, x = [{x}]'; {text} printf('{number} %d %d %.17g\\n', {DIGEST}); end\n")
        script.flush()
        answers = subprocess.run(["octave", "-qfW", script.name], capture_output=True, text=True, check=True)
    print(f"% Written by: ask-octave.py {count} {seed}")
    for line in answers.stdout.splitlines():
        number_text, digest = line.split(" ", 1)
        print(*rows[int(number_text)], digest, sep="\t")


if __name__ == "__main__":
    main()
