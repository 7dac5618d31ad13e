"""Runs exported SQL on engines that stand in for the warehouses: Spark for Databricks, ZetaSQL for
BigQuery, and DuckDB. docs/warehouses.md explains the suites."""

import argparse
import collections
import concurrent.futures
import importlib
import pathlib
import re
import sys
import tempfile
import time

from engines import ENGINES, BeyondEngine, EngineError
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
    add("--verbose", action="store_true", help="list passing checks, and all of each message")
    options = parser.parse_args()
    options.suite = options.suite or (["cases"] if options.folders else WHOLE)
    options.folders = options.folders or [SHARED / "cases" / ("three-tools" * options.sample)]
    return options


def attempt(check):
    try:
        return "passed", check()
    except (LeftOut, BeyondEngine) as reason:
        return "left out", reason
    except (Failure, EngineError) as reason:
        return "failed", reason


def run_suites(name, options):
    total = collections.Counter()
    with tempfile.TemporaryDirectory(prefix="lapidary-") as scratch:
        engine = ENGINES[name](pathlib.Path(scratch), timed="speed" in options.suite)
        try:
            for suite in options.suite:
                counts, start = collections.Counter(), time.monotonic()
                for title, check in importlib.import_module(suite).checks(engine, options):
                    if re.search(options.only, title):
                        outcome, note = attempt(check)
                        counts[outcome] += 1
                        if note or options.verbose:
                            note = (
                                str(note or "")
                                if options.verbose
                                else " ".join(str(note).split())[:300]
                            )
                            print(f"{name}: {outcome}: {title}: {note}", flush=True)
                if counts:
                    seconds = time.monotonic() - start
                    print(f"{name}: {suite}: {summary(counts)} in {seconds:.0f} s", flush=True)
                total += counts
        finally:
            engine.close()
    return total


def summary(counts):
    apart = f"{counts['left out']} left out, " if counts["left out"] else ""
    return f"{apart}{counts['passed']} passed, {counts['failed']} failed"


def main():
    options = parse_options()
    names = sorted(options.engine or ENGINES, key=lambda name: name != "spark")
    with concurrent.futures.ThreadPoolExecutor(1 if "speed" in options.suite else 2) as pool:
        total = sum(pool.map(lambda name: run_suites(name, options), names), collections.Counter())
    print(summary(total))
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
