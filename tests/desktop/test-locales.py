"""What people read follows the locale; what programs read does not."""

import json
import re
import shutil
import xml.etree.ElementTree as ET
import zipfile

from harness import (
    CLI,
    EXAMPLE,
    HERE,
    OPEN,
    SHARED,
    SOURCE,
    Skip,
    commands,
    in_locale,
    main,
    run,
    unmarked,
)

LOCALES = ["de_DE", "tr_TR", "pseudo"]
# Fractions, dates, each kind of i, files to write, and tools that are not converted.
AWKWARD = HERE / "awkward.yxmd"


def contents(folder):
    """Each file's bytes; of a workbook only the cells, since the rest holds the time of day."""
    files = {}
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        name = str(path.relative_to(folder))
        if path.suffix == ".xlsx":
            files[name] = zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")
        elif not name.startswith(".lapidary"):
            files[name] = path.read_bytes()
    return files


def assert_same_files(folder, arguments, locales=LOCALES, status=0):
    def written(locale):
        run(*in_locale(locale), CLI, *arguments, "-o", folder / "out", status=status)
        files = contents(folder / "out")
        shutil.rmtree(folder / "out")
        return files

    expected = written("C")
    assert expected
    for locale in locales:
        files = written(locale)
        differing = sorted(
            name for name in files | expected if files.get(name) != expected.get(name)
        )
        assert not differing, f"in {locale}: {differing[:5]}"
    return expected


def real_workflows():
    workflows = sorted((SHARED / "corpus/wild").rglob("*.yxmd"))[::16]
    if not workflows:
        raise Skip("no real workflows beside the checkout")
    return workflows


def test_exports_are_the_same_bytes(folder):
    for target in ["databricks", "bigquery", "duckdb"]:
        assert_same_files(folder, ["convert", EXAMPLE, AWKWARD, "--target", target])


def test_real_exports_are_the_same_bytes(folder):
    assert_same_files(folder, ["convert", *real_workflows()], ["pseudo"], status=None)


def test_outputs_are_the_same_bytes(folder):
    files = assert_same_files(folder, ["run", AWKWARD])
    assert b"<v>1234.5</v>" in files["prices.xlsx"]


def test_rows_are_the_same(folder):
    for locale in ["C", *LOCALES]:
        assert run(*in_locale(locale), CLI, "preview", AWKWARD, "--tool", "2").splitlines() == [
            "ITEM,Price,Day,Lower,Half,Shown,Month",
            "IRIS,1234.5,2024-03-01,iris,617.25,1234.50,March",
            "Öl,0.25,2024-10-31,öl,0.125,0.25,October",
        ], locale


def test_messages_are_translated(folder):
    workflows = [AWKWARD, *sorted((SHARED / "corpus/wild").rglob("*.yxmd"))[::16]]
    report = run(
        *["sh", "-c", '"$@" 2>/dev/null', "sh", *in_locale("pseudo")],
        *[CLI, "assess", *workflows, "--json"],
        status=None,
    )
    texts = {
        message["text"]
        for workflow in json.loads(report)["workflows"]
        for tool in workflow["tools"]
        for message in tool["messages"]
    }
    assert texts
    assert not [text for text in texts if OPEN not in text]


def test_help_is_translated(folder):
    for command in commands():
        text = run(*in_locale("pseudo"), CLI, command, "--help")
        options = [line for line in text.splitlines() if re.match(r" +-", line)]
        # GLib words the lines about help itself.
        assert not [line for line in options if OPEN not in line and "--help" not in line]

    words = set(re.findall(r"\w+", unmarked(run(*in_locale("pseudo"), CLI, "--help"))))
    assert words == set(commands())


def test_german_is_german(folder):
    text = run(*in_locale("de_DE"), CLI, "preview", AWKWARD, "--tool", "99", status=1)
    assert "kein Tool 99" in text, text


def test_templates_mark_their_texts(folder):
    """Also those of dialogs and menus that the window's own test does not open."""
    shown = {"label", "title", "subtitle", "description", "tooltip-text", "placeholder-text"}
    texts = [
        (path.name, element)
        for path in (SOURCE / "ui").rglob("*.ui")
        for element in ET.parse(path).iter()
        if element.get("name", "").replace("_", "-") in shown | {"heading", "body", "text"}
        and re.search(r"[A-Za-z]{2}", element.text or "")
    ]
    assert texts
    assert not [
        (name, element.text)
        for name, element in texts
        if element.get("translatable") != "yes"
        and element.text not in {"Lapidary", "Databricks", "BigQuery", "DuckDB"}
    ]


main(globals())
