"""Exports, when they are run, give the workflow's rows."""

import ast
import csv
import io

import jinja2
import yaml
from builder import Builder, QueryError
from flows import AWKWARD, Flow, awkward_cells, awkward_flow, save_chain
from harness import SOURCE, main
from project import JINJA, check_project, cli, contents, convert, read_json, read_text, read_yaml


def export(folder, *arguments):
    convert(folder / "project", *arguments, "--target", "duckdb")
    check_project(folder / "project")
    return Builder(folder / "project")


def unordered(rows):
    return [tuple(rows[0]), *sorted(map(tuple, rows[1:]), key=repr)]


def storage(builder, pipeline):
    """How each of its sources arrives."""
    gems = read_json(builder.folder / f".prophecy/ide/pipelines/{pipeline}.json")["processes"]
    return [
        gem["properties"].get("table", {}).get("sourceType", "File")
        for gem in gems.values()
        if gem["component"] in ("Dataset", "OrchestrationSource") and not gem["ports"]["inputs"]
    ]


def test_seeds_keep_every_cell(folder):
    cells = awkward_cells()
    flow = Flow()
    flow.browse(flow.number(flow.rows(["Text"], *[[cell] for cell in cells])))
    flow.browse(flow.rows(["Alone"], ["a"], [None], [None]))
    flow.browse(flow.rows(["None"]))
    builder = export(folder, flow.save(folder / "w.yxmd")).build()

    assert [row[0] for row in builder.query("FROM w__Browse_3 ORDER BY N")[1:]] == cells
    assert builder.rows("w__Browse_5") == [("Alone",), ("a",), (None,), (None,)]
    assert builder.rows("w__Browse_7") == [("None",)]


def test_seeds_keep_types(folder):
    names = ["Zip", "Count", "Real", "Flag", "Day", "Moment", "Clock"]
    row = [
        "007",
        "9007199254740993",
        "0.1",
        "False",
        "2024-02-29",
        "2024-02-29 23:59:58",
        "01:02:03",
    ]
    flow = Flow()
    flow.browse(flow.rows(names, row, [None] * 7))
    builder = export(folder, flow.save(folder / "w.yxmd")).build()

    kinds = [column[1] for column in builder.query("DESCRIBE w__Browse_2")[1:]]
    assert kinds == ["VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN", "DATE", "TIMESTAMP", "VARCHAR"]
    assert builder.rows("w__Browse_2")[1:] == [(*row[:3], "false", *row[4:]), (None,) * 7]
    [seed] = read_yaml(builder.folder / "seeds/w.yml")["seeds"]
    assert seed["config"]["column_types"] == dict.fromkeys(names, "varchar")


def test_text_stays_text_when_run(folder):
    flow, _ = awkward_flow()
    builder = export(folder, flow.save(folder / "{{ 1 }}'<b>.yxmd")).build()
    [model] = [name for name in builder.models if "Browse" in name]
    names, row = builder.rows(model)

    assert row == (*AWKWARD, *AWKWARD)
    # A name can hold anything but the braces of Jinja and the rarest characters.
    for name, text in zip(names, AWKWARD, strict=False):
        assert name == text or (set(text) & set("{😀") and len(name) == len(text)), name


def test_text_stays_text_in_paths_and_tables(folder):
    flow, rows = awkward_flow()
    rules = []
    for number, text in enumerate(AWKWARD):
        flow.write(rows, f"{number} {text}.csv")
        flow.add("Unheard", "", Input=rows, note=text)
        flow.write(flow.read(f"in{number}.yxdb", A="Int32"), f"out{number}.yxdb")
        rules.append({"from": f"in{number}.yxdb", "table": f"s.{text}"})
    (folder / "map.yml").write_text(yaml.dump({"version": 1, "inputs": rules}))
    flow.save(folder / "w.yxmd")

    for target in "databricks", "bigquery", "duckdb":
        project = folder / target
        convert(project, folder / "w.yxmd", "--target", target, "--map", folder / "map.yml")
        check_project(project)
        code = ast.parse(read_text(project / "pipelines/w.py"))
        paths = [k.value.value for k in ast.walk(code) if getattr(k, "arg", "") == "filePath"]
        assert paths == [f"{n} {t}.csv".replace("\\", "/") for n, t in enumerate(AWKWARD)], paths

        # dbt passes each value of its YAML files through Jinja.
        sources = read_yaml(project / "prophecy-sources/sources.yml")["sources"]
        [tables] = [source["tables"] for source in sources if source["schema"] == "s"]
        assert [JINJA.from_string(table["name"]).render() for table in tables] == AWKWARD
        for path in project.glob("models/w/*.sql"):
            calls = {call.node for call in JINJA.parse(read_text(path)).find_all(jinja2.nodes.Call)}
            names = {getattr(call, "name", None) or call.attr for call in calls}
            assert names <= {"config", "ref", "source", "ToDo"}, path
        assert "<script>" not in read_text(project / "MIGRATION.md")


def test_a_file_gem_reads_as_the_preview(folder):
    (folder / "in.csv").write_text("A,B\n  padded  ,\nfar too long,x\n")
    flow = Flow()
    flow.browse(flow.read("in.csv", "<FieldLen>7</FieldLen>"))
    builder = export(folder, flow.save(folder / "w.yxmd"))

    assert storage(builder, "w") == ["File"]
    builder.query(
        f"CREATE VIEW DbFileInput_1_file AS FROM read_csv('{folder}/in.csv', all_varchar = true)"
    )
    assert builder.build().rows("w__Browse_2") == [("A", "B"), ("far too", "x"), ("padded", None)]
    preview = csv.reader(io.StringIO(cli("preview", folder / "w.yxmd", "--tool", "2")))
    assert unordered(list(preview)) == [("A", "B"), ("far too", "x"), ("padded", "")]


def test_order_makes_a_staged_table(folder):
    (folder / "in.csv").write_text('Unit Price,Key\n"",3\nb,1\n,2\n')
    flow = Flow()
    flow.browse(flow.number(flow.read("in.csv")))
    builder = export(folder, flow.save(folder / "w.yxmd"))

    assert storage(builder, "w") == ["Table"]
    assert not list(builder.folder.glob("seeds/*"))
    cli("stage", folder / "w.yxmd", "-o", folder / "staged")
    builder.load_staged(folder / "staged")
    staged = builder.build().rows("w__Browse_3")
    assert sorted(row[1:] for row in staged[1:]) == [("1", "2"), ("2", "3"), ("3", "1")]

    seeded = export(folder, folder / "w.yxmd", "--with-data")
    assert storage(seeded, "w") == ["Seed"]
    assert not (seeded.folder / "load").exists()
    assert seeded.build().rows("w__Browse_3") == staged


def test_large_data_is_staged(folder):
    (folder / "in.csv").write_text("A\n" + "x\n" * 20001)
    flow = Flow()
    flow.browse(flow.read("in.csv"))
    assert storage(export(folder, flow.save(folder / "w.yxmd"), "--with-data"), "w") == ["Table"]


def test_the_mapping_gives_an_order(folder):
    flow = Flow()
    flow.browse(flow.number(flow.read("odbc:DSN=erp|||sales.orders", Key="Int32")))
    flow.save(folder / "w.yxmd")

    def status(rule):
        (folder / "map.yml").write_text(f"version: 1\ninputs: [{{from: orders, {rule}}}]\n")
        report = convert(
            folder / "project", folder / "w.yxmd", "--map", folder / "map.yml", "--target", "duckdb"
        )
        tool = report["workflows"][0]["tools"][0]
        return "source-order" in [message["code"] for message in tool["messages"]]

    assert status("any-order: false")
    assert status("order-by: [Typo]")
    assert not status("any-order: true")
    assert not status("order-by: [key]")
    builder = Builder(folder / "project")
    builder.query("CREATE TABLE sales.orders AS FROM (VALUES (30), (10), (20)) t(Key)")
    assert builder.build().rows("w__Browse_3")[1:] == [("10", "1"), ("20", "2"), ("30", "3")]


def test_an_append_never_overwrites(folder):
    flow = Flow()
    flow.write(
        flow.rows(["A"], ["1"]), "odbc:DSN=erp|||ledger", "<OutputOption>Append</OutputOption>"
    )
    builder = export(folder, flow.save(folder / "w.yxmd"), "--with-data")

    assert all('"table"' not in read_text(path) for path in builder.models.values())
    assert "ToDo" in read_text(builder.models["w__DbFileOutput_2"])


def test_chained_workflows(folder):
    typed = [("2.0", "false", "3", "6"), ("9.0", "true", "2", "4"), ("10.5", None, "1", "2")]
    text = [("10.5", None, "1", "2"), ("2", "False", "3", "6"), ("9", "True", "2", "4")]
    for middle, expected in ("mid.yxdb", typed), ("mid.xlsx|||S", typed), ("mid.csv", text):
        save_chain(folder, middle)
        builder = export(folder, folder / "estate").build()

        assert builder.rows("a_third__Browse_3") == [
            ("Unit Price", "Flag", "N", "Twice"),
            *expected,
        ]
        assert "prophecy_row_id" in builder.rows("z_first__DbFileOutput_3_handover")[0]
        assert "prophecy_row_id" not in builder.rows("m_second__DbFileOutput_4_handover")[0]
        assert builder.rows("m_second__DbFileOutput_4")[0] == ("Unit Price", "Flag", "N")
        assert "- `m_second` after `z_first`" in read_text(builder.folder / "MIGRATION.md")


def test_one_of_a_chain_is_exported_again(folder):
    save_chain(folder, "mid.yxdb")
    before = contents(export(folder, folder / "estate").folder)

    for workflow in sorted(folder.glob("estate/*/*.yxmd")):
        assert contents(export(folder, workflow).folder) == before, workflow

    Flow().save(folder / "estate/c/z_first.yxmd")
    builder = export(folder, folder / "estate/c/z_first.yxmd")
    assert "## Tables that nothing fills" in read_text(builder.folder / "MIGRATION.md")


def test_outputs_of_one_name_get_a_table_each(folder):
    for name in "north", "south":
        flow = Flow()
        flow.write(flow.rows(["Region"], [name]), "out.yxdb")
        flow.save(folder / "estate" / name / "report.yxmd")
    builder = export(folder, folder / "estate").build()

    for name in "north", "south":
        assert builder.rows(f"report_{name}__DbFileOutput_2")[1:] == [(name,)]


def test_parallel_run(folder):
    flow = Flow()
    flow.write(flow.rows(["A", "B"], ["x", "0.3"], ["x", "0.3"], [None, "1.5"]), "out.csv")
    (folder / "map.yml").write_text(
        "version: 1\noutputs: [{from: out.csv, alteryx-table: old.out}]\n"
    )
    builder = export(folder, flow.save(folder / "w.yxmd"), "--map", folder / "map.yml")

    builder.query("CREATE TABLE old.out (A VARCHAR, B DOUBLE)")
    builder.query("INSERT INTO old.out VALUES ('x', 0.1::DOUBLE + 0.2), (NULL, 1.5), ('y', 2)")
    assert builder.build().test_failures() == [("error", [("x", "0.3", "1"), ("y", "2", "-1")])]
    builder.query("UPDATE old.out SET A = 'x', B = 0.3 WHERE A = 'y'")
    assert builder.test_failures() == [("error", [])]


def test_the_trial_checks_itself(folder):
    trial = SOURCE / "data/trial/trial.yxmd"
    builder = export(folder, trial).build()
    rows = builder.query("SELECT Result FROM alteryx_migration.trial__results")[1:]

    assert rows == [("ok",)] * 14
    assert builder.test_failures() == [("warn", [])]

    (folder / "trial.yxmd").write_text(
        read_text(trial).replace("<c>North</c>", "<c>Nowhere</c>", 1), encoding="utf-8"
    )
    try:
        export(folder, folder / "trial.yxmd").build()
    except QueryError as error:
        assert "A check of the trial failed" in str(error), error
    else:
        raise AssertionError("the trial passed on other rows")


main(globals())
