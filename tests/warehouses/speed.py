"""Times the exported SQL on Spark beside the SQL that Prophecy's pages give for the same tool."""

import functools
import random
import re
import string
import tempfile

import cases
from report import Failure, shared_tool
from warehouse import Warehouse

ROWS = 1_000_000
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
    page = "SELECT SUM(CAST(X AS DOUBLE) * K) FROM {0} JOIN {1} ON 1 = 1"
    return flow.formula(both, "Z", "[X] * [K]"), page


def multi_row(expression, window, flow, draw):
    last = flow.multi_row(numbers(flow, draw), "Z", expression, "Int64")
    return last, f"SELECT SUM(Z) FROM (SELECT {window} AS Z FROM {{0}})"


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


def best_time(engine, sql):
    """The total, and the processor's seconds in Spark's tasks, which other load hardly changes."""
    times = []
    while len(times) < 3 and sum(times) < 15:
        start = engine.task_seconds()
        [[total]] = engine.query(sql)[1]
        times.append(engine.task_seconds() - start)
    return float(total), min(times)


def store_inputs(warehouse):
    """Both queries read the tool's typed inputs from Parquet. Returns their names, largest first."""
    engine, names = warehouse.engine, []
    for gem in warehouse.project.gems:
        is_input = re.fullmatch(r"(Select|DbFileInput)_\d+", gem.label)
        if is_input and not gem.readers[0].label.startswith("Select"):
            path = tempfile.mkdtemp(dir=engine.scratch)
            engine.session.sql(warehouse.query_of(gem)).write.parquet(path, "overwrite")
            names.append(f"stored_{gem.label}")
            engine.session.read.parquet(path).createOrReplaceTempView(names[-1])
            gem.sql, gem.inputs = f"SELECT * FROM {names[-1]}", []
    return sorted(names, key=lambda name: -engine.session.table(name).count())


def run(engine, draw_workflow, limit):
    flow, folder = shared_tool("make-cases").Flow(), engine.scratch / "speed"
    last, page = draw_workflow(flow, random.Random())
    flow.save(folder, flow.total(last, "Z"), [], [])
    [(_, workflow, check)] = cases.find(folder)
    project, gem = cases.export(engine, workflow, check)

    warehouse = Warehouse(engine, project)
    inputs = store_inputs(warehouse)
    total, ours = best_time(engine, f"SELECT Total FROM ({warehouse.query_of(gem)})")
    if page is None:
        return f"{ours:.2f} s"

    wanted, theirs = best_time(engine, page.format(*inputs))
    if total != wanted:
        raise Failure(f"the total is {total}, and {wanted} by the page's SQL")
    return f"{ours:.2f} s against {theirs:.2f} s, {ours / theirs:.2f}x, limit {limit}x"


def limit_of(name):
    if name.startswith("Any Part"):
        return 0.33 if "1,000 rules" in name else 5
    return 1


def checks(engine, options):
    if engine.name == "spark":
        for name, draw_workflow in WORK.items():
            yield name, functools.partial(run, engine, draw_workflow, limit_of(name))
