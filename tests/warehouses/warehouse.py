"""Runs a project's gems on an engine, as one query for each table that the project makes."""

import csv
import hashlib
import io
import random
import re

import files
import pyarrow.parquet
import scripts
from engines import BeyondEngine, spell
from project import upstream
from report import Failure, Unsupported, cli

csv.field_size_limit(1 << 30)


class Warehouse:
    def __init__(self, engine, project):
        self.engine, self.project = engine, project
        self.tables = {}
        self.is_staged = False
        self.stores_all = False
        engine.clear()

    @staticmethod
    def table_name(gem):
        return f"t_{hashlib.md5(gem.label.encode()).hexdigest()[:8]}"

    @staticmethod
    def read_seed(project, seed):
        return list(csv.reader(io.StringIO(project.read(f"seeds/{seed}.csv"))))

    def load_seed(self, name, seed):
        """As dbt reads it, but shuffled: an order that was kept by luck must show."""
        columns, *rows = self.read_seed(self.project, seed)
        rows = [[None if c.strip().lower() in ("", "null") else c for c in row] for row in rows]
        random.Random(seed).shuffle(rows)
        self.engine.seed(name, columns, rows)

    def load_staged(self, name, table):
        """By the project's own statement, from the file that `stage` writes."""
        folder = self.project.folder / "staged"
        if not self.is_staged:
            cli("stage", self.project.workflow, "-o", folder, *self.project.arguments)
            self.is_staged = True
        loads = self.project.read(f"load/{self.project.name}.sql")
        if self.engine.name == "zetasql":
            columns = re.search(rf"\.{table} \(\n(.*?)\n\)", loads, re.DOTALL)[1].split(",\n")
            self.load_parquet(name, folder / f"{table}.parquet", [c.split() for c in columns])
            return
        query = re.search(rf"\.{table} AS\n(.*?);\n", loads, re.DOTALL)[1]
        query = re.sub("/Volumes/CHANGE_ME/|staged/", f"{folder}/", query)
        self.engine.store(name, f"{query} ORDER BY HASH(prophecy_row_id)")

    def load_parquet(self, name, path, columns):
        """ZetaSQL has no LOAD DATA, so the rows go in as text."""
        table = pyarrow.parquet.read_table(path)
        rows = [[spell(value) for value in row.values()] for row in table.to_pylist()]
        random.Random(name).shuffle(rows)
        self.engine.seed(name, table.column_names, rows)
        casts = (
            f"FROM_HEX({column}) AS {column}"
            if kind == "BYTES"
            else f"CAST({column} AS {kind}) AS {column}"
            for column, kind in columns
        )
        self.engine.store(name, f"SELECT {', '.join(casts)} FROM {name}")

    def load(self, gem):
        name = self.table_name(gem)
        table = gem.properties.get("table", {})
        if gem.component == "OrchestrationSource":
            files.load(self.engine, name, gem.properties, self.project.workflow.parent)
        elif gem.sql:
            self.engine.store(name, self.query_of(gem))
        elif table["sourceType"] == "Seed":
            self.load_seed(name, table["name"])
        elif table["name"].startswith(f"{self.project.name}__"):
            self.load_staged(name, table["name"])
        else:
            raise BeyondEngine(f"{gem.label} reads a database's table")
        return name

    def query_of(self, last):
        """The query that gives `last`'s rows. Whatever it reads is stored first."""

        def is_stored(gem):
            return self.is_stored(gem) and (gem is not last or gem.sql is None)

        parts = []
        for gem in upstream([last], is_stored):
            if is_stored(gem) and gem not in self.tables:
                self.tables[gem] = self.load(gem)
            sql = f"SELECT * FROM {self.tables[gem]}" if is_stored(gem) else gem.sql
            sql = scripts.answer_calls(self.engine, self.project, sql, parts, gem)
            parts.append(f"{gem.label} AS (\n{sql}\n)")
        return f"WITH {', '.join(parts)}\nSELECT * FROM {last.label}"

    def is_stored(self, gem):
        return gem.sql is None or gem.is_table or self.stores_all

    def run(self, gems):
        """Going in order keeps the recursion shallow."""
        for gem in gems[:-1]:
            if self.is_stored(gem) and gem not in self.tables:
                self.tables[gem] = self.load(gem)
        return self.engine.query(self.query_of(gems[-1]))

    def rows(self, gem):
        """Its columns and rows. Where it has row numbers, they give the order and are dropped."""
        gems = upstream([gem])
        if todo := next((each for each in gems if each.component == "ToDo"), None):
            raise Unsupported(f"{todo.label} is a ToDo: {todo.properties['error_string']}")
        try:
            columns, rows = self.run(gems)
        except BeyondEngine as limit:
            if "Out of memory" not in str(limit):
                raise
            # ZetaSQL's evaluator holds less at a time if each gem is a table.
            self.stores_all = True
            columns, rows = self.run(gems)
        if not columns[-1].startswith("prophecy_row_id"):
            return columns, rows
        if len({row[-1] for row in rows}) < len(rows):
            raise Failure("two rows have one number")
        return columns[:-1], [row[:-1] for row in sorted(rows, key=lambda row: int(row[-1]))]
