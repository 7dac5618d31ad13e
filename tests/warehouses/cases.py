"""Exports workflows whose rows are known, runs them, and compares.

A case is a folder with a case.json, as ../shared/corpus/README.md describes it. Its rows must be
the expected ones, by the rules of ../shared/tools/score, and also those of the preview.
"""

import csv
import functools
import io
import json
import math
import re
import shutil

from project import Project, upstream
from report import Failure, LeftOut, Unsupported, cli, shared_tool
from warehouse import Warehouse

CELL = re.compile(r'("(?:[^"]|"")*"|[^,\r\n]*)(,|\r?\n)')
NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")


def preview(workflow, tool, anchor):
    """Its header and rows, with null apart from the empty string."""
    table, which = [[]], ["--anchor", anchor] if anchor else []
    for cell, end in CELL.findall(cli("preview", workflow, "--tool", tool, *which)):
        table[-1].append(cell[1:-1].replace('""', '"') if cell[:1] == '"' else cell or None)
        if end != ",":
            table.append([])
    return table[0], table[1:-1]


def same_cell(a, b):
    if a != b and a and b and NUMBER.fullmatch(a) and NUMBER.fullmatch(b):
        # A sum's last digits depend on the order of adding, and a Float is printed short.
        return math.isclose(float(a), float(b), rel_tol=1e-7, abs_tol=1e-9)
    return a == b


def difference(rows, wanted):
    if len(rows) != len(wanted):
        return f"{len(rows)} rows, not {len(wanted)}"
    for number, (a, b) in enumerate(zip(rows, wanted, strict=True), 1):
        if len(a) != len(b) or not all(map(same_cell, a, b)):
            return f"row {number} is {a}, not {b}"
    return None


def as_csv(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


def export(engine, workflow, check, with_data=True):
    """The project, and the gem that keeps the check's rows."""
    kept = f"{check['tool']}:{check['anchor']}".rstrip(":")
    project = Project(workflow, engine, "--keep", kept, *["--with-data"] * with_data)
    gem = next(
        (
            gem
            for gem in project.gems
            if gem.is_table and gem.label.startswith("Keep_") and not gem.readers
        ),
        None,
    )
    if gem is None:
        raise Unsupported("the export does not keep this anchor")
    project.compare_with_models()
    return project, gem


def statuses(project, gem):
    labels = {each.label for each in upstream([gem])}
    return {tool["status"] for tool in project.report["tools"] if labels & set(tool["gems"])}


def run_check(engine, options, workflow, check):
    tool, anchor = check["tool"], check["anchor"]
    project, gem = export(engine, workflow, check, not options.staged)
    columns, rows = Warehouse(engine, project).rows(gem)
    trust = "under converted" if statuses(project, gem) <= {"converted"} else "under review"

    try:
        header, seen = preview(workflow, tool, anchor)
    except Failure:
        if "expected" not in check:
            raise
        header, seen = columns, rows
    if "expected" in check:
        expected = (workflow.parent / check["expected"]).read_bytes().decode("utf-8-sig")
        if fault := shared_tool("score").compare(as_csv(header, rows), expected, check):
            too = "" if difference(rows, seen) else ", as in the preview"
            raise Failure(f"wrong rows {trust}{too}: {fault}")
    if fault := difference(rows, seen):
        raise Failure(f"other rows than the preview's, {trust}: {fault}")
    shutil.rmtree(project.folder)


def is_wanted(check, options):
    is_sure = check.get("reproduced") != "not-run"
    tools = set(check.get("upstream_tools", []))
    if options.checks != "all" and is_sure != (options.checks == "reproduced"):
        return False
    return not options.tools or tools <= set(options.tools.split(","))


def find(folder):
    for path in sorted(folder.rglob("case.json")):
        case = json.loads(path.read_bytes())
        for check in case["checks"]:
            name = f"{path.parent.name} tool {check['tool']} {check['anchor']}".strip()
            yield name, path.parent / case["workflow"], check


def absent(folder):
    raise LeftOut(f"{folder} is absent")


def checks(engine, options):
    for folder in options.folders:
        if not folder.exists():
            yield folder.name, functools.partial(absent, folder)
        for name, workflow, check in find(folder):
            if is_wanted(check, options):
                yield name, functools.partial(run_check, engine, options, workflow, check)
