"""Converting, and the window."""

import subprocess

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


def convert(bench):
    name = "`convert`, one workflow of 15 tools"
    if bench.wants(name):
        path = fifteen_tools(bench.draw).save(bench.scratch / "fifteen.yxmd")
        seconds = bench.time(lambda: [bench.cli, "convert", path, "-o", bench.folder()]).seconds
        bench.line(name, duration(seconds), "", "", "30 ms", seconds <= 0.030)

    files = sorted((SHARED / "corpus/wild").rglob("*.yxmd"))
    name = f"`convert`, {len(files)} real workflows, against `xmllint --noout`"
    if not files:
        bench.skip("the real workflows", f"there are none in {SHARED}")
    elif bench.wants(name):
        baseline = bench.time(["xmllint", "--noout", *files])
        runs = [
            bench.time(lambda: [bench.cli, "convert", *files, "-o", bench.folder()])
            for _ in range(3)
        ]
        bench.ratio(name, min(runs, key=lambda cost: cost.seconds), baseline, 8)


def window(bench):
    program = bench.build / "tests/window/bench-window"
    if not program.exists():
        return bench.skip("the window", "it is not built")

    command = [ROOT / "tests/window/with-display", program]
    for line in subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines():
        if line.count("\t") == 3:
            name, value, unit, limit = line.split("\t")
            bench.line(
                f"Window: {name}",
                f"{value} {unit}",
                "",
                "",
                f"{limit} {unit}",
                float(value) <= float(limit),
            )
