"""Builds one project of several workflows with dbt itself: a chain, awkward text, and the trial."""

import json
import pathlib
import sys
import tempfile
import types

import duckdb
from dbt_build import build
from report import ROOT, Failure, cli

sys.path.append(str(ROOT / "tests/export"))
from flows import AWKWARD, Flow, awkward_cells, awkward_flow, save_chain

# dbt renders the names in its own files, and must leave this one alone.
ODD_TABLE = "{{ 7 * 7 }} it's"


def save_estate(folder):
    save_chain(folder, "mid.csv")

    flow, rows = awkward_flow()
    flow.write(rows, "odd.yxdb")
    flow.save(folder / "estate/text.yxmd")

    flow = Flow()
    flow.browse(flow.number(flow.rows(["Text"], *[[cell] for cell in awkward_cells()])))
    flow.save(folder / "estate/cells.yxmd")

    flow = Flow()
    flow.browse(flow.read("elsewhere.yxdb", Literal0="V_WString"))
    flow.save(folder / "estate/reader.yxmd")

    table = f"odd.{ODD_TABLE}"
    mapping = {
        "version": 1,
        "inputs": [{"from": "elsewhere.yxdb", "table": table}],
        "outputs": [{"from": "odd.yxdb", "table": table}],
    }
    (folder / "map.yml").write_text(json.dumps(mapping))


def run(engine):
    folder = pathlib.Path(tempfile.mkdtemp(dir=engine.scratch))
    save_estate(folder)
    paths = folder / "estate", ROOT / "data/trial/trial.yxmd"
    cli("convert", *paths, "-o", folder / "out", "--target", "duckdb", "--map", folder / "map.yml")
    status, said = build(types.SimpleNamespace(folder=folder / "out"))
    if status != 0:
        raise Failure(said[-3000:])

    expected = {
        'SELECT "Unit Price", Flag, N FROM a_third__Browse_3 ORDER BY Twice': [
            ("10.5", None, 1),
            ("9", "True", 2),
            ("2", "False", 3),
        ],
        f'FROM odd."{ODD_TABLE}"': [(*AWKWARD, *AWKWARD)],
        "SELECT Literal0 FROM reader__Browse_2": [(AWKWARD[0],)],
        "SELECT Text FROM cells__Browse_3 ORDER BY N": [(cell,) for cell in awkward_cells()],
        "SELECT Result, count(*) FROM trial__results GROUP BY 1": [("ok", 14)],
    }
    with duckdb.connect(folder / "out/warehouse.duckdb") as database:
        database.execute("USE alteryx_migration")
        for sql, rows in expected.items():
            if (found := database.sql(sql).fetchall()) != rows:
                raise Failure(f"{sql} gave {found}")


def checks(engine, options):
    if engine.name == "duckdb":
        yield "dbt build of an estate", lambda: run(engine)
