"""Graphs that an engine refuses or chokes on, unless the export cuts them into tables."""

import functools
import time

import cases
from report import shared_tool


def chain(flow, last):
    for _ in range(200):
        last = flow.filter(flow.formula(last, "X", "[X] + 1", "Int64"), "[X] > 0")
    return last, ["X"], [(201,), (250,)]


def ladder(flow, last):
    for n in range(40):
        rename = f'<SelectField field="Source_Total" selected="True" rename="T{n}" />'
        last = flow.append(last, flow.total(last, "X"), rename)
    return last, ["X"] + [f"T{n}" for n in range(40)], [[x] + [51] * 40 for x in (1, 50)]


def rewrites(flow, last):
    for n in range(1, 41):
        last = flow.formula(last, "X", f"IIF([X] = {n}, {n + 1}, [X])", "Int64")
    return flow.filter(last, "[X] < 50"), ["X"], [(41,)]


def run(engine, options, shape):
    flow = shared_tool("make-cases").Flow()
    folder = engine.scratch / "graphs" / shape.__name__
    flow.save(folder, *shape(flow, flow.retype(flow.text(["X"], [(1,), (50,)]), X="Int64")))
    [(_, workflow, check)] = cases.find(folder)
    start = time.monotonic()
    cases.run_check(engine, options, workflow, check)
    return f"{time.monotonic() - start:.1f} s"


def checks(engine, options):
    shapes = {"40 rewrites of a column": rewrites}
    if not options.sample:
        shapes |= {"a chain of 400 tools": chain, "a ladder of 40 forks": ladder}
    for name, shape in shapes.items():
        yield name, functools.partial(run, engine, options, shape)
