#!/usr/bin/env python3
"""Writes tables for test-builtins, with Octave's answers as the expected values.

    ask-octave.py random COUNT SEED > TABLE     seeded random expressions
    ask-octave.py fill TABLE > NEW_TABLE        the last column of each row, computed afresh
    build/tests/builtins/test-builtins TABLE    compare

A random expression is dropped if a part of it is complex, not finite, or the solution of a singular system,
since there real arithmetic differs from Octave's by design; or if a rounding error in a part would change it.
"""

import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

Shape = tuple[int, int]

OR, AND, COMPARISON, SUM, PRODUCT, PREFIX, POWER, ATOM = range(8)
BINARY = {"|": OR, "&": AND, "+": SUM, "-": SUM, ".*": PRODUCT, "./": PRODUCT, ".\\": PRODUCT, ".^": POWER}
BINARY |= dict.fromkeys(["<", "<=", ">", ">=", "==", "~="], COMPARISON)
SMOOTH = """abs sqrt exp log log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc
    sec csc cot sech deg2rad rad2deg sind cosd atand expm1 log1p cbrt gamma double isnan isinf isfinite""".split()
STEPPED = "sign floor ceil round fix logical not".split()
SAME_SHAPE = "cumsum cumprod cummax cummin sort flipud fliplr flip tril triu".split()
REDUCTIONS = "sum prod mean any all min max median std var".split()
TO_SCALAR = ["norm({})", "norm({}, 1)", "norm({}, Inf)", "norm({}, 'fro')", "numel({})", "length({})", "nnz({})"]

OCTAVE_HELPERS = r"""
warning('error', 'Octave:singular-matrix'); warning('error', 'Octave:nearly-singular-matrix');
function text = literal(r)
  if ischar(r) && ~isempty(r), text = ["'" strrep(r, "'", "''") "'"];
  elseif isempty(r), text = sprintf('zeros(%d,%d)', rows(r), columns(r));
  else text = mat2str(full(r), 13); end
end
function check(part)
  if ~isreal(part) || any(~(abs(part(:)) < 1e6)), error('test:dropped', 'dropped'); end
end
function check_exact(part)
  if any(part(:) * 1024 ~= round(part(:) * 1024)), error('test:dropped', 'dropped'); end
end
function check_regular(part)
  if cond(double(part)) > 1e3, error('test:dropped', 'dropped'); end
end
function answer(code)
  try, eval(code); disp(literal(r));
  catch problem
    if strcmp(problem.identifier, 'Octave:nonconformant-args'), disp('error: sizes|cannot');
    else disp(['dropped: ' strtok(problem.message, "\n")]); end
  end
end
"""


@dataclass
class Expression:
    text: str
    level: int = ATOM

    def within(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


@dataclass
class Generator:
    """Builds one expression of a wanted shape, with no more parentheses than precedence needs."""

    dice: random.Random
    operands: list[str] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)

    def expression(self, shape: Shape, depth: int) -> Expression:
        if depth == 0:
            return self.operand(shape)
        if self.dice.random() < 0.004:
            shape = (shape[0] + 2, shape[1])
        rules: list[Callable[[Shape, int], Expression]] = [
            self.binary, self.binary, self.binary, self.prefix, self.function, self.function, self.product,
            self.division, self.transpose, self.reduction, self.brackets, self.indexing, self.rearrangement,
        ]
        if shape[0] == shape[1]:
            rules += [self.square, self.square]
        made = self.dice.choice(rules)(shape, depth - 1)
        self.checks.append(f"check({made.text});")
        return made

    def operand(self, shape: Shape) -> Expression:
        rows = (" ".join(f"{self.dice.randint(-10, 14) / 4:g}" for _ in range(shape[1])) for _ in range(shape[0]))
        name = f"a{len(self.operands) + 1}"
        self.operands.append(f"{name}=[{';'.join(rows)}];")
        return Expression(name)

    def checked(self, check: str, shape: Shape, depth: int) -> Expression:
        made = self.expression(shape, depth)
        self.checks.append(f"{check}({made.text});")
        return made

    def size(self) -> int:
        return self.dice.randint(1, 4)

    def pair(self, shape: Shape, depth: int, check: str) -> tuple[Expression, Expression]:
        rows, columns = shape
        shapes = list(self.dice.choice([(shape, shape), (shape, (1, 1)), ((rows, 1), (1, columns))]))
        self.dice.shuffle(shapes)
        return self.checked(check, shapes[0], depth), self.checked(check, shapes[1], self.dice.randint(0, depth))

    def binary(self, shape: Shape, depth: int) -> Expression:
        symbol = self.dice.choice(list(BINARY) + ["+", "-", ".*"] * 2)
        level = BINARY[symbol]
        a, b = self.pair(shape, depth, "check_exact" if level <= COMPARISON or level == POWER else "check")
        return Expression(f"{a.within(level)} {symbol} {b.within(level + 1)}", level)

    def prefix(self, shape: Shape, depth: int) -> Expression:
        symbol = self.dice.choice("--~")
        inner = self.checked("check_exact" if symbol == "~" else "check", shape, depth)
        return Expression(symbol + inner.within(POWER), PREFIX)

    def function(self, shape: Shape, depth: int) -> Expression:
        if self.dice.random() < 0.3:
            name = self.dice.choice("atan2 hypot mod rem min max xor".split())
            a, b = self.pair(shape, depth, "check_exact")
            # Adding 0 turns -0, whose sign no formula keeps, into 0.
            return Expression(f"{name}({a.within(SUM)} + 0, {b.within(SUM)} + 0)")
        name = self.dice.choice(SMOOTH + STEPPED * 2)
        return Expression(f"{name}({self.checked('check_exact' if name in STEPPED else 'check', shape, depth).text})")

    def product(self, shape: Shape, depth: int) -> Expression:
        inner = self.size()
        shapes = self.dice.choice([((shape[0], inner), (inner, shape[1]))] * 2 + [((1, 1), shape)])
        a, b = (self.expression(each, depth) for each in shapes)
        return Expression(f"{a.within(PRODUCT)} * {b.within(PREFIX)}", PRODUCT)

    def division(self, shape: Shape, depth: int) -> Expression:
        rows, columns = shape
        extra = self.dice.choice([0, 0, 1])
        if self.dice.random() < 0.5:
            a = self.checked("check_regular", (rows + extra, rows), depth)
            b = self.expression((rows + extra, columns), 0)
            return Expression(f"{a.within(PRODUCT)} \\ {b.within(PREFIX)}", PRODUCT)
        a = self.expression((rows, columns + extra), 0)
        b = self.checked("check_regular", (columns, columns + extra), depth)
        return Expression(f"{a.within(PRODUCT)} / {b.within(PREFIX)}", PRODUCT)

    def transpose(self, shape: Shape, depth: int) -> Expression:
        return Expression(self.expression(shape[::-1], depth).within(POWER) + self.dice.choice(["'", ".'"]), POWER)

    def reduction(self, shape: Shape, depth: int) -> Expression:
        if shape == (1, 1) and self.dice.random() < 0.5:
            inner = self.checked("check_exact", (self.size(), self.size()), depth)
            return Expression(self.dice.choice(TO_SCALAR).format(inner.text))
        if 1 not in shape:
            return Expression(f"diff({self.expression((shape[0] + 1, shape[1]), depth).text})")
        name = self.dice.choice(REDUCTIONS)
        count = self.size() + 1
        source = (count, shape[1]) if shape[0] == 1 else (shape[0], count)
        inner = self.checked("check_exact" if name in ("any", "all") else "check", source, depth)
        filler = {"min": "[], ", "max": "[], ", "std": "0, ", "var": "1, "}.get(name, "")
        text = f"double({inner.text})" if name == "median" else inner.text
        return Expression(f"{name}({text})" if shape[0] == 1 else f"{name}({text}, {filler}2)")

    def brackets(self, shape: Shape, depth: int) -> Expression:
        rows, columns = shape
        if columns > 1:
            a, b = self.expression((rows, 1), depth), self.expression((rows, columns - 1), 0)
            return Expression(f"[{a.text}{self.dice.choice([', ', ' ', ' -'])}{b.text}]")
        if rows > 1:
            return Expression(f"[{self.expression((1, 1), depth).text}; {self.operand((rows - 1, 1)).text}]")
        return Expression(f"[{self.expression(shape, depth).text}]")

    def indexing(self, shape: Shape, depth: int) -> Expression:
        rows, columns = shape
        name = self.operand((rows + 1, columns)).text
        return Expression(name + self.dice.choice(["(2:end, :)", f"(end-1:-1:1, 1:{columns})", f"(1:{rows}, :)"]))

    def rearrangement(self, shape: Shape, depth: int) -> Expression:
        rows, columns = shape
        template, source = self.dice.choice([
            (self.dice.choice(SAME_SHAPE) + "({})", shape),
            (self.dice.choice(SAME_SHAPE) + "({})", shape),
            (f"circshift({{}}, {self.dice.randint(-2, 2)}, {self.dice.randint(1, 2)})", shape),
            (f"reshape({{}}, {rows}, [])", (columns, rows)),
            (f"repmat({{}}, {rows}, 1)", (1, columns)),
            ("rot90({})", (columns, rows)),
            (f"kron({{}}, 1:{columns})", (rows, 1)),
            ("polyval([1 -2 0.5], {})", shape),
        ])
        return Expression(template.format(f"1 * {self.expression(source, depth).within(PREFIX)}"))

    def square(self, shape: Shape, depth: int) -> Expression:
        n = self.size() + 1 if shape == (1, 1) else shape[0]
        inner = self.checked("check_regular", (n, n), depth)
        if shape == (1, 1):
            # Octave's trace takes oblong matrices too, which MATLAB's refuses.
            self.checks.append(f"check(1 / issquare({inner.text}));")
            return Expression(f"{self.dice.choice(['det', 'trace'])}(1 * {inner.within(PREFIX)})")
        if self.dice.random() < 0.5:
            return Expression(f"{inner.within(POWER)}^{self.dice.randint(-2, 3)}", POWER)
        return Expression(f"{self.dice.choice(['inv', 'pinv', 'expm'])}(0.5 * {inner.within(PREFIX)})")


def ask_octave(programs: list[str]) -> list[str]:
    """The value that each program gives to r."""
    quoted = (program.replace("'", "''") for program in programs)
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "questions.m"
        script.write_text(OCTAVE_HELPERS + "".join(f"answer('{program};');\n" for program in quoted))
        done = subprocess.run(["octave", "--quiet", "--no-init-file", script], stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.splitlines()


def write_random(count: int, seed: int) -> None:
    dice = random.Random(seed)
    print(f"% Written by: ask-octave.py random {count} {seed}")
    while count > 0:
        rows, programs = [], []
        for _ in range(count):
            generator = Generator(dice)
            shape = (dice.choice([1, 1, 2, 3, 4]), dice.choice([1, 1, 2, 3]))
            code = "r = " + generator.expression(shape, dice.randint(1, 4)).text
            rows.append(f"{''.join(generator.operands)}\t{code}")
            programs.append("".join(generator.operands + generator.checks) + code)
        for row, answer in zip(rows, ask_octave(programs), strict=True):
            if not answer.startswith("dropped"):
                print(f"{row}\t{answer}")
                count -= 1


def write_filled(path: Path) -> None:
    lines = [line.split("\t")[:2] for line in path.read_text().splitlines()]
    answers = iter(ask_octave(["".join(line) for line in lines if len(line) == 2]))
    for line in lines:
        print("\t".join(line + [next(answers)] if len(line) == 2 else line))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["random", how_many, first_seed]:
            write_random(int(how_many), int(first_seed))
        case ["fill", table]:
            write_filled(Path(table))
        case _:
            sys.exit(__doc__)
