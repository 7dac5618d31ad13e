"""Previews beside SQL written by hand, which must give the same rows.

That SQL is right for any data in the file: it keeps the rows' order where the result has one, trims
cells as Alteryx does, and takes text that is no number for null."""

import csv
import itertools
import json
import subprocess
import sys

import flows
from bench import SHARED, Cost
from flows import Flow


def cell(text):
    """As Alteryx reads it: trimmed, null when empty, and cut to 254. Testing first is faster."""
    is_odd = f"starts_with({text}, ' ') OR ends_with({text}, ' ') OR strlen({text}) > 254"
    return f"if({is_odd}, left(nullif(trim({text}, ' '), ''), 254), {text})"


def table(path, *names, numbered=False):
    cells = ", ".join(f"{cell(name)} AS {name}" for name in names)
    number = ", row_number() OVER () AS n" if numbered else ""
    return f"(SELECT {cells}{number} FROM {read_csv(path)})"


def read_csv(path, kinds=None):
    with open(path) as file:
        names = file.readline().strip().split(",")
    columns = dict(zip(names, kinds or itertools.repeat("VARCHAR"), strict=False))
    return f"read_csv('{path}', auto_detect = false, header = true, columns = {columns})"


def integer(text):
    return f"TRY_CAST(trunc(TRY_CAST({text} AS DOUBLE)) AS BIGINT)"


def same_rows(one, other):
    if one.read_bytes().partition(b"\n")[2] == other.read_bytes().partition(b"\n")[2]:
        return True
    with open(one) as first, open(other) as second:
        rows = itertools.zip_longest(csv.reader(first), csv.reader(second), fillvalue=[None])
        return all(
            a == b or (a and b and a == b.removesuffix(".0"))
            for ours, theirs in itertools.islice(rows, 1, None)
            for a, b in itertools.zip_longest(ours, theirs)
        )


def race(bench, name, workflow, tool, sql, limit=2):
    ours, theirs = bench.scratch / "ours.csv", bench.scratch / "theirs.csv"
    cost = bench.time([bench.cli, "preview", workflow, "--tool", str(tool)], ours)
    baseline = bench.sql(sql, theirs)
    if not same_rows(ours, theirs):
        sys.exit(f"{name}: the preview and its baseline give other rows")
    bench.ratio(name, cost, baseline, limit)


# The cases of make-cases load.


def numbers(folder, numbered=True):
    number = ", row_number() OVER () AS n" if numbered else ""
    return f"(SELECT {integer('X')} AS X{number} FROM {read_csv(folder / 'data.csv')})"


def total(folder, y, before=""):
    return f"SELECT sum(X * CAST(Y AS DOUBLE)) FROM (SELECT X, {y} AS Y FROM {before or numbers(folder)})"


def run_number(folder):
    starts = f"(SELECT X, n, X IS DISTINCT FROM lag(X, 1, 0) OVER (ORDER BY n) AS starts FROM {numbers(folder)})"
    return total(
        folder, "sum(CAST(starts AS INT)) OVER (ORDER BY n ROWS UNBOUNDED PRECEDING)", starts
    )


def sum_with_reset(folder):
    runs = f"(SELECT X, n, count_if(X > 6) OVER (ORDER BY n ROWS UNBOUNDED PRECEDING) AS run FROM {numbers(folder)})"
    over = "OVER (PARTITION BY run ORDER BY n ROWS UNBOUNDED PRECEDING)"
    return total(
        folder, f"if(count_if(X IS NULL) {over} = 0, sum(if(X > 6, 0, X)) {over}, NULL)", runs
    )


def capped_sum(folder):
    """The state at the start of each block of 256 rows, and then each block from its start."""
    step = "CAST(TRY_CAST(if({0} + CAST({1} AS DOUBLE) > 12, {1}, {0} + CAST({1} AS DOUBLE)) AS INT) AS BIGINT)"
    return f"""
      WITH blocks AS MATERIALIZED (
        SELECT (n - 1) // 256 AS k, list(X ORDER BY n) AS xs FROM {numbers(folder)} GROUP BY ALL),
      folded AS (SELECT list_reduce([[0::BIGINT]] || list(xs ORDER BY k),
        lambda a, e: list_append(a, list_reduce([a[-1]] || e, lambda p, x: {step.format("p", "x")}))) AS s FROM blocks),
      starts AS (SELECT unnest(s) AS start, generate_subscripts(s, 1) - 1 AS k FROM folded)
      SELECT sum(X * CAST(Y AS DOUBLE)) FROM (
        SELECT unnest(xs) AS X, unnest(list_reduce([[start]] || list_transform(xs, lambda x: [x]),
          lambda a, e: list_append(a, {step.format("a[-1]", "e[1]")}))[2:]) AS Y FROM blocks JOIN starts USING (k))"""


def keys(folder):
    rules = table(folder / "rules.csv", "Old", "New", numbered=True)
    return f"(SELECT Old AS k, min(n) AS n, max_by(coalesce(New, ''), n) AS v FROM {rules} WHERE Old <> '' GROUP BY 1)"


def entire_field(folder):
    texts = table(folder / "data.csv", "Text")
    return f"SELECT sum(length(coalesce(v, Text, ''))) FROM {texts} LEFT JOIN {keys(folder)} ON Text = k"


def any_part(folder):
    return f"""
      WITH rules AS (SELECT list({{n: n, k: k, v: v}}) AS rules, max(length(k)) AS longest FROM {keys(folder)}),
      found AS (SELECT Text AS t, list_filter(rules, lambda r: contains(t, r.k)) AS found,
        list_transform(range(1, length(t) + 1), lambda i: substr(t, i, longest)) AS parts
        FROM {table(folder / "data.csv", "Text")}, rules),
      hits AS (SELECT t, list_sort(flatten(list_transform(found, lambda r: list_transform(
        list_filter(range(1, len(parts) + 1), lambda i: starts_with(parts[i], r.k)),
        lambda i: {{p: i, n: r.n, e: i + length(r.k), v: r.v}})))) AS hits FROM found),
      folded AS (SELECT t, list_reduce([{{p: 0::BIGINT, n: 0::BIGINT, e: 1::BIGINT, v: ''}}] || hits, lambda a, h:
        if(h.p < a.e, a, {{p: h.p, n: h.n, e: h.e, v: a.v || substr(t, a.e, h.p - a.e) || h.v}})) AS a FROM hits)
      SELECT sum(length(left(coalesce(a.v || substr(t, a.e), ''), 254))) FROM folded"""


def chain(first, steps, last):
    """One CTE a step, and a table at every fortieth: DuckDB refuses or chokes on longer chains."""
    statements = ["SET disabled_optimizers = 'filter_pushdown'", f"CREATE TABLE t0 AS {first}"]
    for start in range(0, len(steps), 40):
        part = list(enumerate(steps[start : start + 40], start + 1))
        ctes = ", ".join(f"t{n} AS ({step.format(f't{n - 1}')})" for n, step in part)
        statements.append(f"CREATE TABLE t{part[-1][0]} AS WITH {ctes} FROM t{part[-1][0]}")
    return ";\n".join([*statements, last.format(f"t{len(steps)}")])


def wide(folder):
    """Without cell(), which would take DuckDB seconds to plan: this baseline errs against us."""
    return f"SELECT *, row_number() OVER () FROM {read_csv(folder / 'data.csv')}"


def two_rows(second):
    return f"FROM (VALUES (1::BIGINT, 1), ({second}, 2)) t(X, n)"


LOAD = {
    "append": lambda folder: (
        f"SELECT sum(X * CAST(K AS DOUBLE)) FROM {numbers(folder, False)}, (VALUES (2), (3), (5)) t(K)"
    ),
    "find-replace-entire-field": entire_field,
    "find-replace-any-part": any_part,
    "multi-row-difference": lambda folder: total(folder, "X - lag(X, 1, 0) OVER (ORDER BY n)"),
    "multi-row-run-number": run_number,
    "multi-row-sum-with-reset": sum_with_reset,
    "multi-row-capped-sum": capped_sum,
    "chain-of-2000-tools": lambda _: chain(
        two_rows(2),
        ["SELECT X + 1 AS X, n FROM {}", "FROM {} WHERE X > 0"] * 1000,
        "SELECT X FROM {} ORDER BY n",
    ),
    "ladder-of-40-forks": lambda _: chain(
        two_rows(2),
        [f"FROM {{0}}, (SELECT sum(X) AS T{n} FROM {{0}})" for n in range(40)],
        "SELECT * EXCLUDE n FROM {} ORDER BY n",
    ),
    "column-rewritten-40-times": lambda _: chain(
        two_rows(50),
        [f"SELECT if(X = {n}, {n + 1}, X) AS X, n FROM {{}}" for n in range(1, 41)],
        "SELECT X FROM {} WHERE X < 50 ORDER BY n",
    ),
    "table-of-2000-columns": wide,
}


def load_cases(bench):
    maker, folder = SHARED / "tools/make-cases", bench.scratch / "load"
    if not maker.exists():
        return bench.skip("the load cases", f"there is no {maker}")
    if not folder.exists():
        subprocess.run(
            [maker, "load", folder, f"--seed={bench.args.seed}", f"--rows={bench.rows}"], check=True
        )

    for name, sql in LOAD.items():
        if bench.wants(name):
            case = json.loads((folder / name / "case.json").read_text())
            race(
                bench,
                f"`preview`, {name}",
                folder / name / case["workflow"],
                case["checks"][0]["tool"],
                sql(folder / name),
            )


# Single tools, whose rows are all printed.

FIELDS = ["Id", "Customer", "Region", "Units", "Price", "Note"]


def orders_file(bench):
    path = bench.scratch / "orders.csv"
    return path if path.exists() else flows.write_orders(path, bench.draw, bench.rows)


def join(bench, flow, orders):
    keys = flows.customers(bench.rows)
    path = flows.write_csv(
        bench.scratch / "customers.csv",
        ["Customer", "Name"],
        zip(keys, flows.words(bench.draw, len(keys)), strict=True),
    )
    sql = f"""SELECT o.* EXCLUDE n, Name FROM {table(orders, *FIELDS, numbered=True)} o
      JOIN {table(path, "Customer", "Name", numbered=True)} c ON o.Customer IS NOT DISTINCT FROM c.Customer
      ORDER BY o.Customer NULLS FIRST, o.n, c.n"""
    return flow.join(flow.read(orders), flow.read(path), "Customer"), sql


def summarize(bench, flow, orders):
    typed = flow.retype(flow.read(orders), Price="Double")
    sql = f"""SELECT Customer, sum(TRY_CAST(Price AS DOUBLE)), count(*), max(Note)
      FROM {table(orders, "Customer", "Price", "Note")} GROUP BY 1 ORDER BY 1 NULLS FIRST"""
    return flow.summarize(
        typed, ("GroupBy", "Customer"), ("Sum", "Price"), ("Count", "Id"), ("Max", "Note")
    ), sql


def cross_tab(bench, flow, orders):
    settings = (
        '<GroupFields><Field field="Customer"/></GroupFields><HeaderField field="Region"/>'
        '<DataField field="Price"/><Methods><Method method="Sum"/></Methods>'
    )
    sql = f"""FROM (PIVOT {table(orders, "Customer", "Region", "Price")} ON Region
      USING sum(TRY_CAST(Price AS DOUBLE)) GROUP BY Customer) ORDER BY Customer NULLS FIRST"""
    return flow.tool(
        "CrossTab", settings, Input=flow.retype(flow.read(orders), Price="Double")
    ), sql


def transpose(bench, flow, orders):
    names = ["Region", "Units", "Price"]
    data = "".join(f'<Field field="{name}" selected="True"/>' for name in names)
    settings = f'<KeyFields><Field field="Id"/></KeyFields><DataFields>{data}<Field field="*Unknown" selected="False"/></DataFields>'
    sql = f"SELECT Id, unnest({names}), unnest([{', '.join(names)}]) FROM {table(orders, 'Id', *names)}"
    return flow.tool("Transpose", settings, Input=flow.read(orders)), sql


def regex(bench, flow, orders):
    settings = (
        r'<Field>Note</Field><RegExExpression value="(\d+)-(\d+)"/><CaseInsensitve value="True"/>'
        '<Method>Replace</Method><Replace expression="$2/$1"><CopyUnmatched value="True"/></Replace>'
    )
    sql = rf"""SELECT * REPLACE left(regexp_replace(Note, '(\d+)-(\d+)', '\2/\1', 'gi'), 254) AS Note
      FROM {table(orders, *FIELDS)}"""
    return flow.tool("RegEx", settings, Input=flow.read(orders)), sql


def unique(bench, flow, orders):
    settings = '<UniqueFields><Field field="Customer"/></UniqueFields>'
    sql = f"""SELECT * EXCLUDE n FROM {table(orders, *FIELDS, numbered=True)}
      QUALIFY row_number() OVER (PARTITION BY Customer ORDER BY n) = 1 ORDER BY Customer NULLS FIRST"""
    return flow.tool("Unique", settings, "Unique", Input=flow.read(orders)), sql


TOOLS = {
    "Join": join,
    "Summarize": summarize,
    "Cross Tab": cross_tab,
    "Transpose": transpose,
    "RegEx": regex,
    "Unique": unique,
}


def tools(bench):
    for name, build in TOOLS.items():
        if bench.wants(name):
            flow = Flow()
            (tool, _), sql = build(bench, flow, orders_file(bench))
            race(
                bench,
                f"`preview`, {name}",
                flow.save(bench.scratch / f"{build.__name__}.yxmd"),
                tool,
                sql,
            )


# Reading and comparing files.


def read_yxdb(bench, name):
    yxdb, twin = flows.write_twins(bench.scratch, bench.draw, 4 * bench.rows)
    flow = Flow()
    tool, _ = flow.summarize(
        flow.read(yxdb), *[("Max", field) for field in ("Number", "Price", "Day", "Name")]
    )
    sql = f"SELECT max(COLUMNS(*)) FROM {read_csv(twin, ['BIGINT', 'DOUBLE', 'DATE', 'VARCHAR'])}"
    race(bench, name, flow.save(bench.scratch / "yxdb.yxmd"), tool, sql, 1)


def verify(bench, name, change):
    """The baseline computes and prints one table, and reads and prints the other."""
    orders, flow = orders_file(bench), Flow()
    tool, _ = flow.retype(flow.read(orders), Id="Int64", Units="Int32", Price="Double")
    header, *lines = orders.read_text().splitlines(keepends=True)
    change(lines)
    expected = bench.scratch / "expected.csv"
    expected.write_text(header + "".join(lines))

    preview = [bench.cli, "preview", flow.save(bench.scratch / "verify.yxmd"), "--tool"]
    reading = bench.time([*preview, str(tool)]).seconds + bench.time([*preview, "1"]).seconds
    command = [bench.cli, "verify", preview[2], "--tool", str(tool), "--expected", expected]
    bench.ratio(
        name,
        bench.time(["sh", "-c", '"$@" | grep -q "rows match\\|tables differ"', "-", *command]),
        Cost(reading, 0),
        3,
    )


def files(bench):
    name = "Reading yxdb, against DuckDB reading the same table as CSV"
    if bench.wants(name):
        read_yxdb(bench, name)

    changes = {
        "equal tables": lambda lines: None,
        "one row missing": lambda lines: lines.pop(len(lines) // 2),
        "all rows shuffled": bench.draw.shuffle,
    }
    for what, change in changes.items():
        name = f"`verify`, {what}, against previewing both"
        if bench.wants(name):
            verify(bench, name, change)
