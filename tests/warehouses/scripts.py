"""ZetaSQL runs no JavaScript. So each call's arguments are computed on it, the function's body runs
under node, and the call is replaced by a look-up of those results."""

import hashlib
import json
import re

from project import SCHEMA, TOKEN

DEFINITION = re.compile(
    r'CREATE OR REPLACE FUNCTION \w+\.(\w+)\(.*?RETURNS ARRAY<(STRUCT<.*?>)>\nLANGUAGE js AS r"""(.*?)"""',
    re.DOTALL,
)


def definitions(project):
    for path in project.folder.glob("macros/*.sql"):
        text = re.sub(r"\{% (end)?macro.*?%\}", "", project.read(path))
        if "LANGUAGE js" in text:
            yield DEFINITION.search(project.render(text))


def split(text):
    """The parts of `text` between its outermost commas, up to its closing bracket; and the rest."""
    parts, depth, start = [], 0, 0
    for token in TOKEN.finditer(text):
        depth += (token[0] == "(") - (token[0] == ")")
        if depth < 0 or (depth == 0 and token[0] == ","):
            parts.append(text[start : token.start()])
            start = token.end()
        if depth < 0:
            break
    return parts, text[start:]


def literal(states, struct):
    members = re.findall(r"[xy]\d+ (.*?)(?=, [xy]\d+ |>$)", struct)

    def cell(value, kind):
        return (
            "NULL" if value is None else f"CAST({json.dumps(value, ensure_ascii=False)} AS {kind})"
        )

    rows = (", ".join(map(cell, state, members)) for state in states)
    return f"ARRAY<{struct}>[{', '.join(f'{struct}({row})' for row in rows)}]"


def answer_calls(engine, project, sql, earlier, gem):
    """`earlier` holds the CTEs before `gem`. Without any, the calls are only given their type."""
    while call := re.search(rf"\b{SCHEMA}\.(\w+)\(", sql):
        definition = next(d for d in definitions(project) if d[1] == call[1])
        (cells, seed, every), rest = split(sql[call.end() :])
        engine.analyse(None, definition[0])

        calls = []
        if earlier:
            source = f"FROM {gem.inputs[0].label} AS in0"
            calls = engine.query(
                f"WITH {', '.join(earlier)} SELECT DISTINCT {cells}, {seed} {source}"
            )[1]
        results = engine.script(definition[3], [[*arguments, int(every)] for arguments in calls])

        lookup = f"CASE TO_HEX(MD5({cells} || {seed})) WHEN '' THEN {literal([], definition[2])}"
        for arguments, states in zip(calls, results, strict=True):
            key = hashlib.md5("".join(arguments).encode()).hexdigest()
            lookup += f" WHEN '{key}' THEN {literal(states, definition[2])}"
        sql = f"{sql[: call.start()]}{lookup} END{rest}"
    return sql
