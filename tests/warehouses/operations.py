"""Runs tests/sql/operations.def: each operation must give the same values on every engine."""

import functools
import json
import subprocess

from report import BUILD, Failure


def same(got, wanted, is_real):
    if got is None or wanted is None:
        return got is wanted
    if is_real:
        return float(got) == float(wanted)
    return got == wanted or (wanted in ("true", "false") and got.lower() == wanted)


def expect(sample, values):
    # BigQuery's decimals have no scale of their own, so they come without trailing zeros.
    is_real = sample["is_real"] or sample["is_decimal"]
    wanted = sample["result"]
    if len(values) != len(wanted) or not all(
        same(a, b, is_real) for a, b in zip(values, wanted, strict=True)
    ):
        raise Failure(f"got {values}, expected {wanted}")


def run_query(engine, sample):
    expect(sample, [row[0] for row in engine.query(sample[engine.target])[1]])


def run_script(engine, sample):
    [states] = engine.script(sample["javascript"], [[json.dumps(sample["cells"]), "null", 1]])
    expect(sample, [state[-1] for state in states])


def checks(engine, options):
    lines = subprocess.check_output([BUILD / "tests/sql/print-samples"]).splitlines()
    for sample in map(json.loads, lines):
        name = f"operations.def:{sample['line']} {sample['template']!r}"
        if engine.target in sample:
            yield name, functools.partial(run_query, engine, sample)
        if engine.name == "zetasql" and "javascript" in sample:
            yield f"{name} in JavaScript", functools.partial(run_script, engine, sample)
