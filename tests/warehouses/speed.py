"""Times the exported SQL on Spark beside the SQL that Prophecy's pages give for the same tool."""

import functools
import random
import string
import time

import cases
from report import Failure, shared_tool
from warehouse import Warehouse

ROWS = 1_000_000
NUMBERS = "SELECT CAST(X AS BIGINT) AS X, prophecy_row_id FROM {0}"
FOLD_OF_RULES = """
    WITH rules AS (SELECT COLLECT_LIST(STRUCT(Old, New)) AS _rules FROM {1})
    SELECT SUM(LENGTH(AGGREGATE(_rules, Text, (acc, rule) -> REGEXP_REPLACE(acc, rule.Old, rule.New))))
    FROM {0} JOIN rules ON 1 = 1"""


def numbers(flow, draw, count=ROWS):
    rows = [(draw.randint(1, 8),) for _ in range(count)]
    return flow.retype(flow.file("data.csv", ["X"], rows), X="Int64")


def append(flow, draw):
    source = flow.file("factors.csv", ["K"], [(2,), (3,), (5,)])
    both = flow.append(numbers(flow, draw), flow.retype(source, K="Int64"))
    page = "SELECT SUM(CAST(X AS BIGINT) * CAST(K AS BIGINT)) FROM {0} JOIN {1} ON 1 = 1"
    return flow.formula(both, "Z", "[X] * [K]"), page


def multi_row(expression, window, flow, draw):
    last = flow.multi_row(numbers(flow, draw), "Z", expression, "Int64")
    return last, f"SELECT SUM(Z) FROM (SELECT {window} AS Z FROM ({NUMBERS}))"


def fold(count, flow, draw):
    step = "IIF([Row-1:Z] > 20, [X], [Row-1:Z] * 2 - [X] + 5)"
    return flow.multi_row(numbers(flow, draw, count), "Z", f"Max(0, {step})", "Int64"), None


def find_replace(mode, n_rows, n_rules, n_words, flow, draw):
    """No key overlaps another or a replacement, so the page's SQL gives the right rows."""
    words = sorted({"".join(draw.choices(string.ascii_lowercase, k=7)) for _ in range(n_words)})
    rules = [(word, word.upper() * 2) for word in draw.sample(words, n_rules)]
    length = 5 if mode == "FindAny" else 1
    texts = [(" ".join(draw.choices(words, k=length)),) for _ in range(n_rows)]
    rows, lookup = (
        flow.file("data.csv", ["Text"], texts),
        flow.file("rules.csv", ["Old", "New"], rules),
    )
    last = flow.find(rows, lookup, "Text", "Old", "New", mode)
    return flow.formula(last, "Z", "Length([Text])"), FOLD_OF_RULES


ORDER = "OVER (ORDER BY prophecy_row_id)"
WORK = {
    "Append Fields, 1M rows by 3": append,
    "Multi-Row, difference": functools.partial(
        multi_row, "[X] - [Row-1:X]", f"X - LAG(X, 1, 0) {ORDER}"
    ),
    "Multi-Row, running sum": functools.partial(multi_row, "[Row-1:Z] + [X]", f"SUM(X) {ORDER}"),
    "Multi-Row, general fold, 100k rows": functools.partial(fold, ROWS // 10),
    "Multi-Row, general fold, 1M rows": functools.partial(fold, ROWS),
    "Entire Field, 1M rows, 30 rules": functools.partial(find_replace, "FindWhole", ROWS, 30, 120),
    "Any Part, 100k rows, 1,000 rules": functools.partial(
        find_replace, "FindAny", ROWS // 10, 1000, 4000
    ),
    "Any Part, 1M rows, 30 rules that seldom hit": functools.partial(
        find_replace, "FindAny", ROWS, 30, 4000
    ),
    "Any Part, 1M rows, 3 rules that mostly hit": functools.partial(
        find_replace, "FindAny", ROWS, 3, 10
    ),
}


def best_of_two(engine, sql):
    times = []
    for _ in range(2):
        start = time.monotonic()
        [[total]] = engine.query(sql)[1]
        times.append(time.monotonic() - start)
    return float(total), min(times)


def run(engine, draw_workflow):
    flow, folder = shared_tool("make-cases").Flow(), engine.scratch / "speed"
    last, page = draw_workflow(flow, random.Random())
    flow.save(folder, flow.total(last, "Z"), [], [])
    [(_, workflow, check)] = cases.find(folder)
    project, gem = cases.export(engine, workflow, check)

    warehouse = Warehouse(engine, project)
    total, ours = best_of_two(engine, f"SELECT Total FROM ({warehouse.query_of(gem)})")
    if page is None:
        return f"{ours:.1f} s"

    # The large input first.
    inputs = sorted(warehouse.tables.values(), key=lambda name: -engine.session.table(name).count())
    wanted, theirs = best_of_two(engine, page.format(*inputs))
    if total != wanted:
        raise Failure(f"the total is {total}, and {wanted} by the page's SQL")
    return f"{ours:.1f} s against {theirs:.1f} s, {ours / theirs:.2f}x"


def checks(engine, options):
    if engine.name == "spark":
        for name, draw_workflow in WORK.items():
            yield name, functools.partial(run, engine, draw_workflow)
