"""Reads a file gem's file with nothing but the options that the gem holds."""

import datetime
import re
import xml.etree.ElementTree as ElementTree
import zipfile

from engines import BeyondEngine

SQL_TYPES = {"Timestamp": "TIMESTAMP_NTZ"}


def find(folder, location):
    name = re.split(r"[/\\]", location)[-1].lower()
    path = next((path for path in sorted(folder.rglob("*")) if path.name.lower() == name), None)
    if path is None:
        raise BeyondEngine(f"{location} is not among the case's files")
    return path


def read_csv(path, options):
    """By Spark's own reader, whose option names these are."""
    settings = {key: options[key] for key in ("header", "nullValue", "encoding")}
    return settings | {"sep": options["separator"], "path": str(path)}


def read_sheet(path, options):
    """The cells as they are stored. Spark has no reader of workbooks."""
    with zipfile.ZipFile(path) as book:

        def part(name):
            return ElementTree.fromstring(book.read(f"xl/{name}"))

        def words(node):
            return "".join(each.text or "" for each in node.iterfind(".//{*}t"))

        has_strings = "xl/sharedStrings.xml" in book.namelist()
        strings = [words(node) for node in part("sharedStrings.xml")] if has_strings else []
        sheets = part("workbook.xml").findall(".//{*}sheet")
        sheet = next(s for s in sheets if options.get("sheetName") in (None, s.get("name")))
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        target = next(r for r in part("_rels/workbook.xml.rels") if r.get("Id") == link)
        rows = []
        for row in part(target.get("Target").removeprefix("/xl/")).iterfind(".//{*}row"):
            cells = {}
            for cell in row:
                value = cell.findtext("{*}v") or words(cell)
                letters = cell.get("r").rstrip("0123456789")
                if value:
                    cells[len(letters), letters] = (
                        strings[int(value)] if cell.get("t") == "s" else value
                    )
            rows += [cells] if cells else []
    columns = sorted({column for row in rows for column in row})
    return [[row.get(column) for column in columns] for row in rows[options["header"] :]]


def typed(value, kind):
    if kind in ("Date", "Timestamp") and value and re.fullmatch(r"[\d.]+", value):
        seconds = round(float(value) * 86400)
        return str(datetime.datetime(1899, 12, 30) + datetime.timedelta(seconds=seconds))
    return value


def load(engine, name, properties, folder):
    if engine.name != "spark":
        raise BeyondEngine("file gems are read on Spark only")
    path = find(folder, properties["properties"]["filePath"])
    options = properties["format"]["properties"]
    fields = [(field["name"], field["dataType"]["type"]) for field in options["schema"]["fields"]]
    columns = [f"c{i}" for i in range(len(fields))]

    if properties["format"]["kind"] == "csv":
        reader = engine.session.read.schema(", ".join(f"{column} STRING" for column in columns))
        reader.options(**read_csv(path, options)).format("csv").load().createOrReplaceTempView(
            "cells"
        )
    else:
        rows = [row + [None] * len(fields) for row in read_sheet(path, options)]
        rows = [[typed(row[i], kind) for i, (_, kind) in enumerate(fields)] for row in rows]
        engine.seed("cells", columns, rows)

    casts = (
        f"CAST({column} AS {SQL_TYPES.get(kind, kind)}) AS `{title}`"
        for column, (title, kind) in zip(columns, fields, strict=True)
    )
    engine.store(name, f"SELECT {', '.join(casts)} FROM cells")
