"""Exports have the form of the projects that Prophecy writes."""

import os
import shutil
import tempfile
from pathlib import Path

import jsonschema
from harness import SHARED, SOURCE, Skip, main
from project import check_project, contents, convert, read_json

TARGETS = ["databricks", "bigquery", "duckdb"]
SCHEMAS = {"pipelines": "pipeline", "models": "model", "resolved_pipelines": "resolved-pipeline"}
OUR_WORKFLOWS = [SOURCE / "data/trial", SOURCE / "data/examples"]

# The schemas take minutes on the whole corpus, so a plain run takes every so-manyth workflow.
STRIDE = int(os.environ.get("LAP_STRIDE", "60"))


def validate(project):
    for folder, name in SCHEMAS.items():
        validator = jsonschema.Draft7Validator(
            read_json(SHARED / f"prophecy/schema/{name}.schema.json")
        )
        for path in project.glob(f".prophecy/ide/{folder}/*.json"):
            error = jsonschema.exceptions.best_match(validator.iter_errors(read_json(path)))
            assert error is None, (
                f"{path.name}, at {list(error.absolute_path)}: {error.message[:300]}"
            )


def test_projects_hold_together(folder):
    twin = shutil.copy(SOURCE / "data/trial/trial.yxmd", folder)
    for target in TARGETS:
        convert(folder / target, *OUR_WORKFLOWS, twin, "--target", target)
        check_project(folder / target)


def test_the_trial_has_every_kind_of_gem(folder):
    convert(folder, SOURCE / "data/trial")
    pipelines = [read_json(path) for path in folder.glob(".prophecy/ide/pipelines/*.json")]
    gems = [gem for pipeline in pipelines for gem in pipeline["processes"].values()]
    joins = [gem["properties"]["conditions"][0] for gem in gems if gem["component"] == "Join"]

    assert {gem["component"] for gem in gems} == {
        *["Dataset", "OrchestrationSource", "OrchestrationTarget", "VisualGroup", "Comment"],
        *["Reformat", "Filter", "Join", "Aggregate", "WindowFunction", "OrderBy", "Union"],
        *["SQLStatement", "ToDo"],
    }
    assert {join["joinType"] for join in joins} >= {"inner", "left", "full"}
    assert list(folder.glob("models/trial/*_table.sql")), "no table in the middle of a pipeline"


def test_same_input_gives_same_bytes(folder):
    convert(folder / "a", *OUR_WORKFLOWS)
    convert(folder / "b/deeper", *reversed(OUR_WORKFLOWS))
    assert contents(folder / "a") == contents(folder / "b/deeper")
    assert not any(str(SOURCE).encode() in text for text in contents(folder / "a").values())


def test_real_workflows_pass_the_schemas(folder):
    if not (SHARED / "prophecy/schema").is_dir():
        raise Skip("no corpus")

    workflows = sorted((SHARED / "corpus/wild").rglob("*.yx[mwz][dzp]"))
    for start, target in enumerate(TARGETS):
        with tempfile.TemporaryDirectory(dir=folder) as project:
            sample = workflows[start % STRIDE :: STRIDE]
            convert(project, *sample, SOURCE / "data/trial", "--target", target)
            check_project(Path(project))
            validate(Path(project))


main(globals())
