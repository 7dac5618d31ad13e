"""Ten times the input, in each way that an input can grow. The small one is the baseline."""

import flows
from bench import duration
from conversions import converting, fifteen_tools
from flows import Flow

LIMIT = 12


def previewing(bench, flow, last):
    return [bench.cli, "preview", flow.save(bench.folder() / "flow.yxmd"), "--tool", str(last[0])]


def long_flow(size):
    flow = Flow()
    last = flow.text(["X", "Name"], [(1.5, "a"), (2.5, "b")])
    for n in range(size // 2):
        last = flow.filter(flow.formula(last, "X", f"[X] + {n}"), "[X] > 0")
    return flow, last


def wide_flow(size):
    flow = Flow()
    last = flow.text([f"F{n}" for n in range(size)], [range(size)] * 3)
    for n in range(5):
        last = flow.filter(flow.formula(last, f"G{n}", f"[F{n}] + 1"), f"[G{n}] > 0")
    return flow, flow.sort(last, "F1")


def long_formula(size):
    flow = Flow()
    cases = " ELSEIF ".join(f"[X] = {n} THEN [X] * {n}" for n in range(size))
    return flow, flow.formula(flow.text(["X"], [(1,), (2,)]), "Y", f"IF {cases} ELSE 0 ENDIF")


def convert_shape(shape):
    def command(bench, size):
        flow, last = shape(size)
        flow.write(last, "out.csv")
        return converting(bench, flow.save(bench.folder() / "flow.yxmd"))

    return command


def preview_shape(shape):
    return lambda bench, size: previewing(bench, *shape(size))


def many_files(bench, size):
    folder = bench.folder()
    for n in range(size):
        fifteen_tools(bench.draw).save(folder / f"team-{n // 20}" / f"flow-{n}.yxmd")
    return converting(bench, folder)


def numbers(bench, flow, size):
    path = bench.scratch / f"numbers-{size}.csv"
    flows.write_csv(path, ["X"], ((x,) for x in bench.draw.choices(range(1, 9), k=size)))
    return flow.retype(flow.read(path), X="Int32")


def many_rows(bench, size):
    flow = Flow()
    last = flow.multi_row(flow.sort(numbers(bench, flow, size), "X"), "Y", "[X] - [Row-1:X]")
    return previewing(bench, flow, last)


def long_fold(bench, size):
    flow = Flow()
    step = "IF [Row-1:Y] + [X] > 12 THEN [X] ELSE [Row-1:Y] + [X] ENDIF"
    return previewing(bench, flow, flow.multi_row(numbers(bench, flow, size), "Y", step))


def tenfold(bench):
    ways = [
        ("`convert`", "tools", 1000, convert_shape(long_flow)),
        ("`convert`", "columns", 1000, convert_shape(wide_flow)),
        ("`convert`", "branches in a formula", 500, convert_shape(long_formula)),
        ("`convert`", "files", 100, many_files),
        ("`preview`", "tools", 1000, preview_shape(long_flow)),
        ("`preview`", "columns", 300, preview_shape(wide_flow)),
        ("`preview`", "branches in a formula", 500, preview_shape(long_formula)),
        ("`preview`", "rows", bench.rows // 5, many_rows),
        ("`preview`", "rows of a row-by-row formula", bench.rows // 10, long_fold),
    ]
    for verb, what, size, command in ways:
        name = f"{verb}, {10 * size:,} {what} against {size:,}"
        if bench.wants(name):
            small, large = bench.time(command(bench, size)), bench.time(command(bench, 10 * size))
            ratios = large.seconds / small.seconds, large.megabytes / small.megabytes
            costs = (
                f"{duration(cost.seconds)}, {cost.megabytes:.0f} MB" for cost in (large, small)
            )
            bench.line(
                name, *costs, "{:.1f}×, {:.1f}×".format(*ratios), f"{LIMIT}×", max(ratios) <= LIMIT
            )
