"""Has each engine analyse every gem of real workflows, whose data is mostly absent."""

import functools
import shutil

import scripts
from project import Project, upstream
from report import Failure, LeftOut
from warehouse import Warehouse

# By Prophecy's name, for Spark and DuckDB and for ZetaSQL.
TYPES = {
    "Bigint": "BIGINT",
    "Integer": "INT64",
    "Decimal": "DECIMAL(19, 6)",
    "Numeric": "NUMERIC",
    "Float": "FLOAT64",
}
OWN_TYPES = {
    "spark": {"Timestamp": "TIMESTAMP_NTZ"},
    "zetasql": {"Timestamp": "DATETIME", "Binary": "BYTES", "Boolean": "BOOL"},
    "duckdb": {},
}


def declared_fields(project, gem):
    """The columns that the project declares for a gem without SQL, or None."""
    table = gem.properties.get("table", {})
    if table.get("sourceType") == "Seed":
        return [(name, "String") for name in Warehouse.read_seed(project, table["name"])[0]]
    if table:
        tables = (t for source in project.sources for t in source["tables"])
        schema = next(t for t in tables if t["name"] == table["name"]).get("columns")
    elif gem.component == "ToDo":
        ports = gem.process["ports"]["outputs"]
        schema = ports and ports[0].get("schema", {}).get("fields")
    else:
        schema = gem.properties["format"]["properties"]["schema"]["fields"]
    fields = [(field["name"], field["dataType"]["type"]) for field in schema or []]
    return None if any(kind in ("Array", "Struct") for _, kind in fields) else fields


def empty_query(engine, fields):
    types, q = TYPES | OWN_TYPES[engine.name], engine.quote
    columns = (
        f"CAST(NULL AS {types.get(kind, kind)}) AS {q}{name.replace(q, q + q)}{q}"
        for name, kind in fields
    )
    return f"SELECT {', '.join(columns)}"


def run(engine, workflow):
    try:
        project = Project(workflow, engine)
    except Failure as reason:
        raise LeftOut(reason) from None
    project.compare_with_models()
    engine.clear()

    # A workflow's own SQL is in its database's dialect, and is marked for review.
    foreign = {
        label
        for tool in project.report["tools"]
        if any(message["code"] == "foreign-sql" for message in tool["messages"])
        for label in tool["gems"]
    }
    known = {}
    for gem in project.gems:
        if gem.sql is None:
            if fields := declared_fields(project, gem):
                known[gem] = empty_query(engine, fields)
        elif gem.label not in foreign and all(each in known for each in gem.inputs):
            known[gem] = scripts.answer_calls(engine, project, gem.sql, [], gem)

    def is_end(gem):
        return (
            gem.is_table
            or len(gem.readers) != 1
            or gem.readers[0] not in known
            or gem.readers[0].sql is None
        )

    for last in (gem for gem in known if gem.sql and is_end(gem)):
        parts = []
        for gem in upstream([last], lambda gem: gem.sql is None or is_end(gem)):
            is_stored = gem.sql and is_end(gem) and gem is not last
            sql = f"SELECT * FROM {Warehouse.table_name(gem)}" if is_stored else known[gem]
            parts.append(f"{gem.label} AS (\n{sql}\n)")
        query = f"WITH {', '.join(parts)}\nSELECT * FROM {last.label}"
        engine.analyse(Warehouse.table_name(last), query)
    shutil.rmtree(project.folder)


def checks(engine, options):
    for folder in options.folders:
        for path in sorted(folder.rglob("*")):
            if path.suffix.lower() in (".yxmd", ".yxwz", ".yxmc", ".yxzp"):
                yield str(path.relative_to(folder)), functools.partial(run, engine, path)
