"""Builds an exported project on the program's own DuckDB, from its files and by dbt's rules.
tests/warehouses does the same with dbt itself, which takes far longer to install and to start."""

import csv
import ctypes
import graphlib
import re
import subprocess
import types

from harness import CLI
from project import JINJA, read_text, read_yaml


class QueryError(Exception):
    pass


class Database:
    def __init__(self):
        libraries = subprocess.run(["ldd", CLI], capture_output=True, text=True).stdout
        self.api = ctypes.CDLL(re.search(r"libduckdb\S* => (.*) \(", libraries)[1])
        self.api.duckdb_result_error.restype = ctypes.c_char_p
        self.api.duckdb_column_name.restype = ctypes.c_char_p
        self.api.duckdb_value_varchar.restype = ctypes.c_char_p
        database, self.connection = ctypes.c_void_p(), ctypes.c_void_p()
        self.api.duckdb_open(None, ctypes.byref(database))
        self.api.duckdb_connect(database, ctypes.byref(self.connection))
        self.query("SET autoinstall_known_extensions = false")

    def query(self, sql):
        """The column names, then the rows, as text."""
        api, result = self.api, ctypes.create_string_buffer(256)
        if api.duckdb_query(self.connection, sql.encode(), result) != 0:
            raise QueryError(api.duckdb_result_error(result).decode())

        def cell(column, row):
            value = api.duckdb_value_varchar(result, column, ctypes.c_uint64(row))
            return None if value is None else value.decode()

        columns = [ctypes.c_uint64(i) for i in range(api.duckdb_column_count(result))]
        rows = [tuple(cell(c, row) for c in columns) for row in range(api.duckdb_row_count(result))]
        return [tuple(api.duckdb_column_name(result, c).decode() for c in columns), *rows]


def quoted(*names):
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def refuse(reason):
    raise QueryError(f"ToDo: {reason}")


def seed_literal(cell):
    return "NULL" if cell.strip().lower() in ("", "null") else "'" + cell.replace("'", "''") + "'"


class Builder:
    def __init__(self, folder):
        self.folder = folder
        self.database = Database()
        self.query = self.database.query
        self.models = {path.stem: path for path in folder.glob("models/*/*.sql")}
        self.sources = {
            source["name"]: source["schema"]
            for source in read_yaml(folder / "prophecy-sources/sources.yml")["sources"]
        }
        for schema in self.sources.values():
            self.query(f"CREATE SCHEMA IF NOT EXISTS {quoted(schema)}")

    def load_seed(self, path):
        """Backwards, so that no result can lean on the order in which rows are stored."""
        with path.open(encoding="utf-8") as file:
            names, *rows = filter(None, csv.reader(file))
        self.query(f"CREATE TABLE {path.stem} ({', '.join(quoted(n) + ' VARCHAR' for n in names)})")
        for row in reversed(rows):
            self.query(f"INSERT INTO {path.stem} VALUES ({', '.join(map(seed_literal, row))})")

    def load_staged(self, staged):
        self.query(f"SET file_search_path = '{staged.parent}'")
        for path in self.folder.glob("load/*.sql"):
            self.query(read_text(path))

    def render(self, template):
        """The SQL, the settings, and the nodes that it refers to."""
        node = types.SimpleNamespace(settings={}, needs=set())
        node.sql = JINJA.from_string(template).render(
            config=lambda settings=(), **more: node.settings.update(settings, **more) or "",
            ref=lambda name: node.needs.add(name) or quoted(name),
            source=lambda source, table: quoted(self.sources[source], table),
            prophecy_tmp_source=lambda pipeline, label: quoted(label),
            prophecy_basics=types.SimpleNamespace(ToDo=refuse),
            var=lambda name, default: default,
        )
        return node

    def build(self):
        settings = read_yaml(self.folder / "dbt_project.yml")
        folders = settings.get("models", {}).get(settings["name"], {})
        nodes = {}

        for path in self.folder.glob("seeds/*.csv"):
            self.load_seed(path)
        for name, path in sorted(self.models.items()):
            hooks = folders.get(path.parent.name, {}).get("+pre-hook", [])
            nodes[name] = self.render("".join(hooks) + read_text(path))
        order = graphlib.TopologicalSorter({name: node.needs for name, node in nodes.items()})
        for name in filter(nodes.get, order.static_order()):
            sql, config = nodes[name].sql, nodes[name].settings
            if config["materialized"] == "table":
                table = quoted(config["schema"], config["alias"])
                self.query(f"CREATE TABLE {table} AS {sql}")
                sql = f"FROM {table}"
            self.query(f"CREATE VIEW {quoted(name)} AS {sql}")
        return self

    def rows(self, model):
        names, *rows = self.query(f"FROM {quoted(model)} ORDER BY ALL")
        return [names, *rows]

    def test_failures(self):
        """The severity and the rows of each test."""
        tests = [self.render(read_text(path)) for path in sorted(self.folder.glob("tests/*/*.sql"))]
        return [(test.settings["severity"], sorted(self.query(test.sql)[1:])) for test in tests]
