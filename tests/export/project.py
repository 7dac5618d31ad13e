"""Reads an exported project with the parsers that Prophecy and dbt use, and checks that it holds
together: all that the JSON Schemas cannot say."""

import ast
import graphlib
import json
import re
import subprocess

import jinja2
import yaml
from harness import CLI

BOXES = ("VisualGroup", "Comment")
FILE_GEMS = ("OrchestrationSource", "OrchestrationTarget")
JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined, extensions=["jinja2.ext.do"])


def cli(*arguments, status=0):
    done = subprocess.run([CLI, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == status, f"{arguments}: exit {done.returncode}\n{done.stderr}"
    return done.stdout


def convert(folder, *arguments):
    """The report."""
    return json.loads(cli("convert", "--json", "-o", folder, *arguments))


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def read_text(path):
    return path.read_bytes().decode()


def read_yaml(path):
    return yaml.load(read_text(path), yaml.CSafeLoader)


def read_json(path):
    def without_repeats(pairs):
        assert len(dict(pairs)) == len(pairs), f"{path} repeats a key"
        return dict(pairs)

    return json.loads(read_text(path), object_pairs_hook=without_repeats)


def check_graph(graph, path):
    """Returns the labels that feed each process, in the order of its ports."""
    processes = graph["processes"]
    feeds = {}

    assert graph["id"] == graph["metainfo"]["label"] == path.stem
    assert all(key == process["id"] for key, process in processes.items())
    assert len({wire["id"] for wire in graph["connections"]}) == len(graph["connections"])
    for wire in graph["connections"]:
        for end, side in ("source", "outputs"), ("target", "inputs"):
            ports = processes[wire[end]]["ports"][side]
            assert wire[end + "Port"] in [port["id"] for port in ports], wire
        assert (wire["target"], wire["targetPort"]) not in feeds, wire
        feeds[wire["target"], wire["targetPort"]] = wire["source"]

    inputs = {
        key: [feeds.get((key, port["id"])) for port in process["ports"]["inputs"]]
        for key, process in processes.items()
    }
    graphlib.TopologicalSorter(inputs).prepare()
    return inputs


def check_canvas(canvas, path):
    inputs = check_graph(canvas, path)
    processes = canvas["processes"]
    labels = {key: process["metadata"]["label"] for key, process in processes.items()}

    assert len({label.lower() for label in labels.values()}) == len(labels)
    for key, process in processes.items():
        assert re.fullmatch(r"[A-Za-z]\w*", labels[key], re.ASCII), labels[key]
        assert None not in inputs[key], f"{key} has an input without a wire"
        if "parent" in process:
            group, place = processes[process["parent"]], process["metadata"]
            assert group["component"] == "VisualGroup"
            if process["component"] not in BOXES:
                assert 0 <= place["x"] < group["metadata"]["width"], f"{key} lies outside its group"
                assert 0 <= place["y"] < group["metadata"]["height"], (
                    f"{key} lies outside its group"
                )
        if process["component"] == "ToDo":
            assert process["properties"]["relation_name"] == [labels[i] for i in inputs[key]]
            assert not re.search(r"['\"\\\n{}]", process["properties"]["diag_message"])


def check_model(folder, canvas, name, known):
    """Returns the ids of the canvas's gems that the model holds."""
    path = folder / f".prophecy/ide/models/{name}.json"
    model = read_json(path)
    sql = read_text(folder / f"models/{canvas['id']}/{name}.sql")
    ctes = re.findall(r"^(?:WITH )?(\w+) AS \($", re.sub(r"(?s)\{#.*?#\}", "", sql), re.M)
    gems = [p for p in model["processes"].values() if p["component"] != "TargetModel"]

    check_graph(model, path)
    assert len(gems) == len(model["processes"]) - 1
    assert sorted(ctes) == sorted(gem["metadata"]["label"] for gem in gems), name
    for gem in gems:
        if gem["id"] in canvas["processes"]:
            assert gem["properties"] == canvas["processes"][gem["id"]]["properties"]
    for call, arguments in re.findall(r"\{\{ (ref|source)(\(.*\)) \}\}", sql):
        assert ast.literal_eval(arguments) in known, f"{name}: {call}{arguments} names nothing"
    return set(model["processes"])


def check_pipeline(folder, name, known):
    path = folder / f".prophecy/ide/pipelines/{name}.json"
    canvas = read_json(path)
    resolved = read_json(folder / f".prophecy/ide/resolved_pipelines/{name}.json")
    steps = [p for p in resolved["processes"].values() if p["component"] not in BOXES]
    models = [step["properties"]["modelName"] for step in steps if step["component"] == "Model"]
    held = set(resolved["processes"])

    check_canvas(canvas, path)
    check_graph(resolved, path)
    assert sorted(models) == sorted(p.stem for p in folder.glob(f"models/{name}/*.sql"))
    for model in models:
        held |= check_model(folder, canvas, model, known)
    for key, gem in canvas["processes"].items():
        is_read = any(wire["source"] == key for wire in canvas["connections"])
        assert key in held or (gem["component"] == "Dataset" and not is_read), f"{key} is nowhere"
        if gem["component"] == "OrchestrationSource":
            columns = read_yaml(folder / f"external_sources/{name}/{key}.yml")
            assert columns == gem["properties"]["format"]["properties"]["schema"]

    code = ast.parse(read_text(folder / f"pipelines/{name}.py"))
    calls = [
        n
        for n in ast.walk(code)
        if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "Process"
    ]
    assert [call.keywords[0].value.value for call in calls] == [
        s["metadata"]["label"] for s in steps
    ]


def check_project(folder):
    index = read_yaml(folder / "pbt_project.yml")
    sources = read_yaml(folder / "prophecy-sources/sources.yml")["sources"]
    nodes = [p.stem for p in [*folder.glob("models/*/*.sql"), *folder.glob("seeds/*.csv")]]
    tables = [
        (source["name"], JINJA.from_string(table["name"]).render())
        for source in sources
        for table in source["tables"]
    ]

    assert index["name"] == read_yaml(folder / "dbt_project.yml")["name"]
    assert len({node.lower() for node in nodes}) == len(nodes)
    for kind in "sqlMacros", "sqlSeeds", "sqlSources", "sqlOrchestratorPipelines":
        for entry in index[kind].values():
            assert all((folder / path).is_file() for path in entry["files"]), entry
    assert len(index["sqlSeeds"]) == len(list(folder.glob("seeds/*.csv")))

    known = {*nodes, *tables}
    for entry in index["sqlOrchestratorPipelines"].values():
        try:
            check_pipeline(folder, entry["name"], known)
        except Exception as error:
            error.add_note(f"in the pipeline {entry['name']}")
            raise
