"""Converting, and the figures of the window and of Spark."""

import subprocess
import sys

from bench import ROOT, SHARED, duration
from flows import Flow


def fifteen_tools(draw):
    flow = Flow()
    orders = flow.text(
        ["Key", "Units", "Price"], [(n % 5, draw.randint(1, 9), n + 0.5) for n in range(20)]
    )
    names = flow.text(["Key", "Name"], [(n, f"name {n}") for n in range(5)])
    last = flow.join(flow.filter(flow.retype(orders, Units="Int32"), "[Units] > 1"), names, "Key")
    for n in range(3):
        last = flow.formula(
            last, f"Total{n}", f"IF [Units] > {n} THEN Round([Units] * [Price], 0.01) ELSE 0 ENDIF"
        )
    last = flow.multi_row(flow.sort(last, "Price"), "Run", "[Row-1:Run] + [Units]")
    flow.write(last, "details.csv")
    totals = flow.summarize(
        flow.filter(last, 'Contains([Name], "name")'), ("GroupBy", "Name"), ("Sum", "Total1")
    )
    flow.write(totals, "totals.csv")
    assert len(flow.nodes) == 14
    flow.tool("BrowseV2", "", Input=totals)
    return flow


def converting(bench, *paths):
    return lambda: [bench.cli, "convert", *paths, "-o", bench.folder()]


def convert(bench):
    name = "`convert`, one workflow of 15 tools"
    if bench.wants(name):
        path = fifteen_tools(bench.draw).save(bench.scratch / "fifteen.yxmd")
        seconds = bench.time(converting(bench, path)).seconds
        bench.line(name, duration(seconds), "", "", "30 ms", seconds <= 0.030)

    files = sorted((SHARED / "corpus/wild").rglob("*.yxmd"))
    if not files:
        return bench.skip("the real workflows", f"there are none in {SHARED}")

    name = f"`convert`, {len(files)} real workflows, against `xmllint --noout`"
    if bench.wants(name):
        cost = bench.time(converting(bench, *files))
        bench.ratio(name, cost, bench.time(["xmllint", "--noout", *files]), 8)


def relay(bench, prefix, command):
    """Takes over the figures of a program that prints name, value, unit and limit on each line."""
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout
    figures = [line.split("\t") for line in output.splitlines() if line.count("\t") == 3]
    if not figures:
        sys.exit(f"{command[-1]} gave no figures")
    for name, value, unit, limit in figures:
        is_met = float(value) <= float(limit)
        if unit == "x":
            bench.line(f"{prefix}, {name}", "", "", f"{value}×", f"{limit}×", is_met)
        else:
            bench.line(f"{prefix}, {name}", f"{value} {unit}", "", "", f"{limit} {unit}", is_met)


def window(bench):
    program = bench.build / "tests/window/bench-window"
    if not program.exists():
        return bench.skip("the window", "it is not built")
    relay(bench, "Window", [ROOT / "tests/window/with-display", program])


def spark(bench):
    relay(bench, "Spark", [ROOT / "tests/warehouses/bench"])
