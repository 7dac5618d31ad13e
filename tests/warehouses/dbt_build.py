"""Builds an exported project with dbt itself, on DuckDB."""

import functools
import json
import os
import pathlib
import subprocess
import sys

import cases
import duckdb
import tools
from engines import spell
from project import SCHEMA
from report import HERE, Failure

# Prophecy's package holds the macro of a ToDo, which these projects never call.
STAND_IN = {"name": "prophecy_basics", "version": "1.0.11", "config-version": 2}


def dbt(project, *arguments):
    environment = os.environ | {
        "PYTHONPATH": str(HERE / "adapter"),
        "DO_NOT_TRACK": "1",
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
        "DBT_PROFILES_DIR": str(project.folder / "local"),
        "DBT_USE_COLORS": "false",
    }
    command = [pathlib.Path(sys.executable).with_name("dbt"), *arguments]
    done = subprocess.run(command, cwd=project.folder, env=environment, capture_output=True)
    return done.returncode, (done.stdout + done.stderr).decode()


def build(project):
    local, database = project.folder / "local", project.folder / "warehouse.duckdb"
    output = {"type": "plain", "path": str(database), "database": "warehouse", "schema": SCHEMA}
    profile = {"prophecy-default": {"target": "test", "outputs": {"test": output}}}

    local.mkdir()
    (local / "profiles.yml").write_text(json.dumps(profile))
    (local / "dbt_project.yml").write_text(json.dumps(STAND_IN))
    (project.folder / "packages.yml").write_text(json.dumps({"packages": [{"local": "local"}]}))
    status, said = dbt(project, "deps")
    return (status, said) if status != 0 else dbt(project, "build")


def run(engine, workflow, check):
    project, gem = cases.export(engine, workflow, check)
    status, said = build(project)
    if "error" in check:
        if status == 0 or check["error"] not in said:
            raise Failure(f"no guard said “{check['error']}”: {said[-1000:]}")
        return
    if status != 0:
        raise Failure(said[-1000:])

    with duckdb.connect(project.folder / "warehouse.duckdb") as database:
        name = gem.properties["table"]["name"]
        [[schema]] = database.sql(
            f"SELECT schema_name FROM duckdb_tables WHERE table_name = '{name}'"
        ).fetchall()
        rows = database.sql(f"FROM {schema}.{name} ORDER BY prophecy_row_id").fetchall()
    rows = [[spell(value) for value in row[:-1]] for row in rows]
    if fault := cases.difference(rows, cases.preview(workflow, check["tool"], check["anchor"])[1]):
        raise Failure(f"other rows than the preview's: {fault}")


def checks(engine, options):
    if engine.name == "duckdb":
        for name, workflow, check in tools.written(engine):
            if name.startswith("warehouses-dbt" if options.sample else "warehouses"):
                yield f"dbt build of {name}", functools.partial(run, engine, workflow, check)
