"""The assessment of an estate: its report, its page and its starter mapping file."""

import html.parser
import json

from flows import Flow
from harness import SHARED, Skip, main
from project import cli, contents, convert, read_text, read_yaml


def save_estate(folder):
    estate = folder / "estate"
    for name in "load", "copy of load":
        flow = Flow()
        flow.browse(flow.read("C:\\Data\\gone.csv", A="V_String"))
        flow.save(estate / f"{name}.yxmd")

    flow = Flow()
    rows = flow.rows(["A"], ["1"])
    flow.write(rows, "clean.yxdb")
    flow.write(flow.add("Unheard", "", Input=rows), "<img src=x>.csv")
    flow.write(flow.number(flow.read("odbc:DSN=erp;PWD=hunter2|||orders", A="Int32")), "it's.csv")
    flow.properties = "<Events><Event><When>After</When><SendMail/></Event></Events>"
    flow.save(estate / "<script>.yxmd")

    flow = Flow()
    flow.browse(flow.read("..\\clean.yxdb"))
    flow.save(estate / "sub/reader.yxmd")
    (estate / "broken.yxmd").write_text("<AlteryxDocument>")
    (estate / "sub/loop").symlink_to(estate)
    return estate


def assess(*arguments, status=0):
    return json.loads(cli("assess", "--json", *arguments, status=status))


def test_report(folder):
    report = assess(save_estate(folder), status=1)
    workflows = {workflow["file"]: workflow for workflow in report["workflows"]}

    assert {name: (w["readiness"], w["wave"]) for name, w in workflows.items()} == {
        "<script>.yxmd": ("hand-work", 1),
        "broken.yxmd": ("unreadable", 1),
        "copy of load.yxmd": ("ready", 1),
        "load.yxmd": ("ready", 1),
        "sub/reader.yxmd": ("ready", 2),
    }
    outputs = workflows["<script>.yxmd"]["outputs"]
    assert {o["tool"]: o["readiness"] for o in outputs} == {
        "2": "ready",
        "4": "hand-work",
        "7": "review",
    }

    twins = ["copy of load.yxmd", "load.yxmd"]
    assert report["missing_files"] == [{"name": "C:\\Data\\gone.csv", "workflows": twins}]
    assert [tally["workflows"] for tally in report["duplicates"]] == [twins]
    assert [tally["name"] for tally in report["unsupported_tools"]] == ["Unheard"]
    [link] = report["links"]
    assert (link["writer"], link["reader"], link["obstacle"]) == (
        "<script>.yxmd",
        "sub/reader.yxmd",
        None,
    )


def test_workflows_that_cannot_be_joined(folder):
    for name, reads, writes in (
        ("a", "b", "a"),
        ("b", "a", "b"),
        ("c", "a", "d"),
        ("d", "a", "d"),
        ("e", "d", "e"),
    ):
        flow = Flow()
        flow.write(flow.read(f"{reads}.yxdb", A="Int32"), f"{writes}.yxdb")
        flow.save(folder / f"estate/{name}.yxmd")
    report = convert(folder / "project", folder / "estate")

    loose = [link["writer"][0] + link["reader"][0] for link in report["links"] if link["obstacle"]]
    assert loose == ["ab", "ce", "de"]
    assert read_text(folder / "project/MIGRATION.md").count("No table joins them") == 3


def test_page_keeps_text(folder):
    class Page(html.parser.HTMLParser):
        tags, links, text = [], [], []

        def handle_starttag(self, tag, attributes):
            self.tags.append(tag)
            self.links += [value for name, value in attributes if name in ("href", "src")]

        def handle_data(self, data):
            self.text.append(data.strip())

    assess(save_estate(folder), "-o", folder / "page.html", status=1)
    page = Page()
    page.feed(read_text(folder / "page.html"))

    assert {"<script>.yxmd", "<img src=x>.csv"} <= set(page.text)
    assert (page.tags.count("script"), page.tags.count("img"), page.tags.count("svg")) == (1, 0, 1)
    assert page.links and all(link.startswith("#") for link in page.links)
    assert "hunter2" not in read_text(folder / "page.html")


def test_starter_mapping(folder):
    estate, path = save_estate(folder), folder / "map.yml"
    (estate / "broken.yxmd").unlink()
    assess(estate, "--write-map", path)
    mapping = read_yaml(path)

    assert {rule["from"] for rule in mapping["paths"]} == {".", "..", "C:\\Data"}
    assert [rule["name"] for rule in mapping["connections"]] == ["erp"]
    assert [rule["from"] for rule in mapping["inputs"] if "order-by" in rule] == ["erp.orders"]
    assert "it's.csv" in [rule["from"] for rule in mapping["outputs"]]

    convert(folder / "without", estate)
    convert(folder / "with", estate, "--map", path)
    assert contents(folder / "with") == contents(folder / "without")
    assert "An Event sends" in read_text(folder / "with/MIGRATION.md")


def test_counts_agree_with_convert(folder):
    if not (SHARED / "corpus/wild").is_dir():
        raise Skip("no corpus")

    folders = sorted(path for path in (SHARED / "corpus/wild").iterdir() if path.is_dir())[::12]
    converted = convert(folder / "project", *folders)
    del converted["export"]
    assert assess(*folders) == converted
    assert len(converted["workflows"]) == sum(len(list(f.rglob("*.yx[mwz][dzp]"))) for f in folders)


main(globals())
