"""Runs exported SQL on engines that stand in for the warehouses: Spark for Databricks, ZetaSQL for
BigQuery, and DuckDB. docs/warehouses.md explains the suites."""

import argparse
import collections
import concurrent.futures
import contextlib
import importlib
import pathlib
import re
import sys
import tempfile

from engines import ENGINES, BeyondEngine, EngineError, Spark
from report import SHARED, Failure, LeftOut

SUITES = [
    "operations",
    "formulas",
    "tools",
    "cases",
    "graphs",
    "dbt_build",
    "estate",
    "analyse",
    "speed",
]
WHOLE = SUITES[:7]


def parse_options():
    parser = argparse.ArgumentParser(prog="./dev test warehouses", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="*", type=pathlib.Path, help="cases to run, or workflows to analyse")
    add("--sample", action="store_true", help="a few minutes' worth")
    add("--suite", action="append", choices=SUITES, help=f"by default {', '.join(WHOLE)}")
    add("--engine", action="append", choices=list(ENGINES), help="by default all")
    add("--only", default="", metavar="PATTERN", help="checks whose names match")
    add("--checks", choices=["all", "reproduced", "not-run"], default="all")
    add("--tools", help="cases that depend on nothing but these tools, comma-separated")
    add("--staged", action="store_true", help="export the cases without --with-data")
    add("--jobs", type=int, default=2, help="checks at a time on each engine")
    add("--verbose", action="store_true", help="list passing checks, and all of each message")
    options = parser.parse_args()
    options.suite = options.suite or (["cases"] if options.folders else WHOLE)
    options.folders = options.folders or [SHARED / "cases" / ("three-tools" * options.sample)]
    options.jobs = 1 if "speed" in options.suite else options.jobs
    return options


def attempt(check):
    try:
        return "passed", check()
    except (LeftOut, BeyondEngine) as reason:
        return "left out", reason
    except (Failure, EngineError) as reason:
        return "failed", reason


def tell(engine, outcome, title, note, options):
    if options.verbose:
        print(f"{engine.name}: {outcome}: {title}: {note or ''}", flush=True)
    elif note:
        print(f"{engine.name}: {outcome}: {title}: {' '.join(str(note).split())[:300]}", flush=True)


def work(name, options, claims):
    """Runs each check that no other worker on this engine has claimed."""
    counts = collections.defaultdict(collections.Counter)
    with tempfile.TemporaryDirectory(prefix="lapidary-") as scratch:
        engine = ENGINES[name](pathlib.Path(scratch), timed="speed" in options.suite)
        with contextlib.closing(engine):
            for suite in options.suite:
                checks = importlib.import_module(suite).checks(engine, options)
                for number, (title, check) in enumerate(checks):
                    claim = name, suite, number
                    if (
                        re.search(options.only, title)
                        and claims.setdefault(claim, engine) is engine
                    ):
                        outcome, note = attempt(check)
                        counts[name, suite][outcome] += 1
                        tell(engine, outcome, title, note, options)
    return counts


def summary(counts):
    apart = f"{counts['left out']} left out, " if counts["left out"] else ""
    return f"{apart}{counts['passed']} passed, {counts['failed']} failed"


def main():
    options, claims = parse_options(), {}
    workers = [name for name in options.engine or ENGINES for _ in range(options.jobs)]
    counts = collections.defaultdict(collections.Counter)
    with concurrent.futures.ThreadPoolExecutor(len(workers)) as pool:
        for found in pool.map(lambda name: work(name, options, claims), workers):
            for key, outcomes in found.items():
                counts[key] += outcomes
    Spark.stop()

    for (name, suite), outcomes in sorted(counts.items()):
        print(f"{name}: {suite}: {summary(outcomes)}")
    total = sum(counts.values(), collections.Counter())
    print(summary(total))
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
