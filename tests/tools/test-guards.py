"""An export that was made from one month's data runs on the next, or stops and says why."""

import shutil

from builder import Builder, QueryError
from flows import Flow
from harness import main
from project import convert

ALL_FIELDS = '<Fields><Field field="*Unknown" name="*Unknown"/></Fields>'
JANUARY = "Shop,Kind,Units\nElm,tea,5\nElm,bun,7\nOak,tea,200\n"
FEBRUARY = "Shop,Kind,Units\nHornbeam Cross Roads,tea,70000\nElm,tea,5000000000\nElm,tea,1\n"


def run(folder, flow, *options, later=None):
    """Exports `flow` on sales.csv, and builds the project on the `later` text of that file."""
    path = flow.save(folder / "w.yxmd")
    convert(folder / "project", path, "--target", "duckdb", "--with-data", *options)
    if later is not None:
        (folder / "sales.csv").write_text(later)
        convert(folder / "later", path, "--target", "duckdb", "--with-data", *options)
        shutil.copytree(folder / "later/seeds", folder / "project/seeds", dirs_exist_ok=True)
    return Builder(folder / "project").build()


def complaint(*arguments, **more):
    try:
        run(*arguments, **more)
    except QueryError as error:
        return str(error)
    return "no complaint"


def sales(folder):
    (folder / "sales.csv").write_text(JANUARY)
    flow = Flow()
    typed = flow.add("AutoField", ALL_FIELDS, Input=flow.read("sales.csv"))
    table = flow.add(
        "CrossTab",
        '<GroupFields><Field field="Shop"/></GroupFields><HeaderField field="Kind"/>'
        '<DataField field="Units"/><Methods><Method method="Sum"/></Methods>',
        Input=typed,
    )
    flow.browse(table)
    return flow


def mapping(folder, rule):
    (folder / "map.yml").write_text(
        f"version: 1\ntools:\n  - {{workflow: w.yxmd, tool: 3, {rule}}}\n"
    )
    return "--map", folder / "map.yml"


def test_longer_text_and_larger_numbers(folder):
    assert run(folder, sales(folder), later=FEBRUARY).rows("w__Browse_4") == [
        ("Shop", "bun", "tea"),
        ("Elm", None, "5000000001"),
        ("Hornbeam Cross Roads", None, "70000"),
    ]


def test_a_new_header_is_named(folder):
    text = complaint(folder, sales(folder), later=FEBRUARY + "Elm,jam,2\n")
    assert "Kind has the new value jam" in text and "CrossTab_3" in text, text


def test_the_mapping_adds_a_header(folder):
    builder = run(
        folder, sales(folder), *mapping(folder, "values: [jam]"), later=JANUARY + "Elm,jam,2\n"
    )
    assert builder.rows("w__Browse_4")[:2] == [
        ("Shop", "bun", "jam", "tea"),
        ("Elm", "7", "2", "5"),
    ]


def test_the_mapping_ignores_a_header(folder):
    options = mapping(folder, "ignore-new-values: true")
    builder = run(folder, sales(folder), *options, later=JANUARY + "Ash,jam,2\n")
    assert builder.rows("w__Browse_4")[:3] == [
        ("Shop", "bun", "tea"),
        ("Ash", None, None),
        ("Elm", "7", "5"),
    ]


def test_another_kind_of_value_is_named(folder):
    text = complaint(folder, sales(folder), later=JANUARY + "Elm,tea,2.5\n")
    assert "Units is no longer Int64: 2.5" in text, text


def test_other_names_in_the_first_row(folder):
    (folder / "sales.csv").write_text(JANUARY)
    flow = Flow()
    rows = flow.read("sales.csv")
    flow.browse(
        flow.add("DynamicRename", "<RenameMode>FirstRow</RenameMode>" + ALL_FIELDS, Targets=rows)
    )
    assert run(folder, flow, later=JANUARY).rows("w__Browse_3")[0] == ("Elm", "tea", "5")
    (folder / "sales.csv").write_text(JANUARY)
    assert "names in the data have changed" in complaint(folder, flow, later=FEBRUARY)


def test_other_names_in_the_right_input(folder):
    (folder / "sales.csv").write_text(JANUARY)
    flow = Flow()
    config = "<RenameMode>RightInputRows</RenameMode><NamesFromRows><NewName>Shop</NewName></NamesFromRows>"
    inputs = {"Targets": flow.rows(["A"], ["x"]), "Source": flow.read("sales.csv")}
    flow.browse(flow.add("DynamicRename", config + ALL_FIELDS, **inputs))
    assert run(folder, flow, later=JANUARY + "Ash,jam,2\n").rows("w__Browse_4") == [
        ("Elm",),
        ("x",),
    ]
    (folder / "sales.csv").write_text(JANUARY)
    assert "names in the data have changed" in complaint(folder, flow, later=FEBRUARY)


def verdict(folder, kind, config, **tables):
    flow = Flow()
    flow.add(
        kind, config, **{anchor: flow.rows(["N"], *zip(cells)) for anchor, cells in tables.items()}
    )
    return complaint(folder, flow)


def test_tests_fail_the_run(folder):
    for kind, value, fails in [
        ("RecCountValue", "2", False),
        ("RecCountValue", "0", True),
        ("ExpAll", "[N] > 0", False),
        ("ExpAll", "[N] = 1", True),
        ("ExpFirst", "[N] = 1", False),
        ("ExpFirst", "[N] = 2", True),
    ]:
        test = f"<Tests><Test><Name>Mine</Name><Type>{kind}</Type><Value>{value}</Value></Test></Tests>"
        text = verdict(folder, "Test", test, Input="12")
        assert ('Test (2): the test "Mine" failed' if fails else "no complaint") in text, (
            kind,
            value,
            text,
        )


def test_expect_equal_names_the_first_difference(folder):
    for actual, words in [
        ("123", "no complaint"),
        ("132", "N is not as expected at row 2"),
        ("12", "the number of rows is not as expected at row 3"),
        ("1234", "the number of rows"),
    ]:
        assert words in verdict(folder, "ExpectEqual", "", Expected="123", Actual=actual), actual


def test_messages(folder):
    def message(kind):
        return (
            f"<When>Filter</When><Filter>[N] > 1</Filter><Type>{kind}</Type>"
            "<MessageExpression>'Saw ' + ToString([N])</MessageExpression>"
        )

    assert "Message (2): Saw 2" in verdict(folder, "Message", message("Error"), Input="123")
    assert verdict(folder, "Message", message("Error"), Input="1") == "no complaint"
    assert verdict(folder, "Message", message("Warning"), Input="12") == "no complaint"
    assert Builder(folder / "project").build().test_failures() == [("warn", [("2",)])]


main(globals())
