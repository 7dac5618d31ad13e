"""Runs the cases of tests/tools: the preview's rows on each engine, and each guard firing."""

import functools
import subprocess

import cases
from engines import BeyondEngine, EngineError
from project import upstream
from report import BUILD, ROOT, Failure, LeftOut, Unsupported
from warehouse import Warehouse

# Spark takes about a second for each.
SAMPLE_ON_SPARK = 50


def run_guard(engine, workflow, check):
    project, gem = cases.export(engine, workflow, check)
    if not any("ERROR(" in (each.sql or "") for each in upstream([gem])):
        raise LeftOut("this error is no guard's")
    try:
        Warehouse(engine, project).rows(gem)
    except BeyondEngine:
        raise
    except EngineError as error:
        # A message may quote the query, which holds the guard's text whether it fired or not.
        said = str(error).partition("== SQL")[0].partition("\nLINE ")[0]
        if check["error"] not in said or "'Project" in said:
            raise
    else:
        raise Failure(f"no guard said “{check['error']}”")


def run(engine, options, workflow, check):
    try:
        if "error" in check:
            run_guard(engine, workflow, check)
        else:
            # test-cases compares the preview with the expected rows.
            del check["expected"]
            cases.run_check(engine, options, workflow, check)
    except Unsupported as reason:
        raise LeftOut(reason) from None


def run_trial(engine):
    project, gem = cases.export(engine, ROOT / "data/trial/trial.yxmd", {"tool": 37, "anchor": ""})
    columns, rows = Warehouse(engine, project).rows(gem)
    if {row[columns.index("Result")] for row in rows} != {"ok"}:
        raise Failure(str(rows))


def written(engine):
    folder = engine.scratch / "tools"
    subprocess.run(
        [BUILD / "tests/tools/test-cases", "--write", folder], check=True, stdout=subprocess.DEVNULL
    )
    return list(cases.find(folder))


def checks(engine, options):
    yield "the trial project", functools.partial(run_trial, engine)
    found = written(engine)
    step = len(found) // SAMPLE_ON_SPARK + 1 if options.sample and engine.name == "spark" else 1
    for number, (name, workflow, check) in enumerate(found):
        if number % step == 0 or "error" in check or name.startswith("warehouses"):
            yield name, functools.partial(run, engine, options, workflow, check)
