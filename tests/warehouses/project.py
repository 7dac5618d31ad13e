"""An exported project, with its SQL rebuilt from the pipeline JSON as Prophecy rebuilds it."""

import functools
import json
import re
import tempfile
import types
from pathlib import Path

import jinja2
import yaml
from report import Failure, cli

TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|`[^`]*`|"[^"]*"|\w+|\S""", re.DOTALL)
SCHEMA = "lapidary_tests"


def text(node):
    while isinstance(node, dict):
        node = node["expression"]
    return node


def select_list(columns, suffix=""):
    def item(column):
        value, alias = text(column) + suffix, column["alias"]
        return value if alias is None or value == alias else f"{value} AS {alias}"

    return ", ".join(map(item, columns)) or "*"


def clause(words, items):
    return f" {words} {', '.join(items)}" if items else ""


def order_by(orders):
    keys = [f"{text(o)} {o['sortType'].upper()} {o['nullsType'].upper()}" for o in orders]
    return clause("ORDER BY", keys)


def gem_sql(component, p, inputs):
    first = f"FROM {inputs[0]} AS in0" if inputs else ""
    match component:
        case "Reformat":
            return f"SELECT {select_list(p['expressions'])} {first}"
        case "Filter":
            return f"SELECT * {first} WHERE {text(p['condition'])}"
        case "Join":
            [on] = p["conditions"]
            join = f"{on['joinType'].upper()} JOIN {inputs[1]} AS {on['alias']} ON {text(on)}"
            return f"SELECT {select_list(p['expressions'])} {first} {join}"
        case "Aggregate":
            groups = clause("GROUP BY", [text(group) for group in p["groupBy"]])
            return f"SELECT {select_list(p['aggregate'])} {first}{groups}"
        case "WindowFunction":
            partition = clause("PARTITION BY", [text(key) for key in p["partitionExpressions"]])
            over = f" OVER ({partition}{order_by(p['ordersBy'])})"
            return f"SELECT *, {select_list(p['expressions'], over)} {first}"
        case "OrderBy":
            return f"SELECT * {first}{order_by(p['orders'])}"
        case "Union" | "SFUnion":
            parts = [f"SELECT * FROM {label} AS in{i}" for i, label in enumerate(inputs)]
            return (" UNION ALL " if p["preserveDuplicates"] else " UNION ").join(parts)
        case "SQLStatement":
            return p["fileTabs"][0]["content"]
        case "Dataset" | "OrchestrationTarget" if inputs:
            return f"SELECT * FROM {inputs[0]}"
        case "Dataset" | "OrchestrationSource" | "ToDo":
            return None
    raise Failure(f"Prophecy has no gem called {component}")


def essence(sql):
    """Its tokens, without the words that change nothing: ASC, and a column's own name as alias."""
    kept = []
    for token in TOKEN.findall(sql):
        if kept[-2:] == [token, "AS"]:
            kept.pop()
        elif token != "ASC":
            kept.append(token)
    return kept


class Gem:
    def __init__(self, process):
        self.process = process
        self.label = process["metadata"]["label"]
        self.component = process["component"]
        self.properties = process["properties"]
        self.inputs = [None] * len(process["ports"]["inputs"])
        self.readers = []
        self.sql = None

    @property
    def is_table(self):
        return self.component == "Dataset" and bool(self.inputs)


class Project:
    """The export of one workflow. `gems` has each gem after its inputs."""

    def __init__(self, workflow, engine, *arguments):
        self.workflow = workflow
        self.arguments = ["--target", engine.target, *arguments]
        self.folder = Path(tempfile.mkdtemp(dir=engine.scratch))
        report = cli("convert", workflow, "-o", self.folder, "--json", *self.arguments)
        self.report = json.loads(report)["workflows"][-1]
        self.name = self.report["pipeline"]
        pipeline = json.loads(self.read(f".prophecy/ide/pipelines/{self.name}.json"))
        fields = pipeline["metainfo"].get("configuration", {}).get("schema", {}).get("fields", [])
        self.parameters = {field["name"]: field["kind"]["value"] for field in fields}
        self.gems = self.link(pipeline)
        for gem in self.gems:
            sql = gem_sql(gem.component, gem.properties, [each.label for each in gem.inputs])
            gem.sql = sql and self.render(sql)

    def read(self, path):
        return (self.folder / path).read_bytes().decode()

    @staticmethod
    def link(pipeline):
        processes = pipeline["processes"].items()
        gems = {i: Gem(p) for i, p in processes if p["component"] not in ("VisualGroup", "Comment")}
        for wire in pipeline["connections"]:
            source, target = gems[wire["source"]], gems[wire["target"]]
            ports = [port["id"] for port in target.process["ports"]["inputs"]]
            target.inputs[ports.index(wire["targetPort"])] = source
            source.readers.append(target)
        return upstream(gems.values())

    def render(self, template):
        if "{" not in template:
            return template
        return jinja2.Template(template, undefined=jinja2.StrictUndefined).render(
            var=lambda name, default=None: self.parameters[name] if default is None else default,
            target=types.SimpleNamespace(schema=SCHEMA),
            config=lambda settings: "",
            ref=lambda *names: "elsewhere",
            source=lambda *names: "elsewhere",
            prophecy_tmp_source=lambda *names: "elsewhere",
            prophecy_basics=types.SimpleNamespace(ToDo=lambda reason: "todo"),
        )

    def compare_with_models(self):
        """Each gem must stand in a model, and say there what the JSON says."""
        bodies = {}
        for path in self.folder.glob(f"models/{self.name}/*.sql"):
            sql = self.render(self.read(path))
            for label, body in re.findall(
                r"^(?:WITH )?(\w+) AS \(\n(.*?)\n\)(?=,?\n\n)", sql, re.M | re.S
            ):
                if body.strip() != "SELECT * FROM elsewhere":
                    bodies[label] = body
        for gem in self.gems:
            is_end = gem.component in ("Dataset", "OrchestrationTarget")
            if gem.sql and not is_end and essence(bodies.get(gem.label, "")) != essence(gem.sql):
                raise Failure(
                    f"{gem.label} is {gem.sql!r} in JSON, {bodies.get(gem.label)!r} in SQL"
                )

    @functools.cached_property
    def sources(self):
        return yaml.load(self.read("prophecy-sources/sources.yml"), yaml.CBaseLoader)["sources"]


def upstream(roots, stops=lambda gem: False):
    """The roots and what they read, each after its inputs, up to the gems for which `stops` holds."""
    found, pending = {}, [(root, False) for root in reversed(list(roots))]
    while pending:
        gem, is_ready = pending.pop()
        if is_ready:
            found[gem] = True
        elif gem not in found:
            pending.append((gem, True))
            if gem in roots or not stops(gem):
                pending += [(each, False) for each in reversed(gem.inputs)]
    return list(found)
