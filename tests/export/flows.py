"""Small Alteryx workflows, written from Python."""

import random
from xml.sax.saxutils import escape, quoteattr

FORMATS = {"csv": 0, "yxdb": 19, "xlsx": 25}


AWKWARD = [
    "it's",
    '"; DROP TABLE x; --',
    "back\\slash\\",
    "`tick`",
    "{{ 7 * 7 }}",
    "{% if true %}",
    "{# #} #}",
    "-#} {%- endraw %}",
    "*/ /* $1 %s",
    "<script>alert(1)</script>",
    "key: [a, b] # &c",
    "''' \"\"\"",
    "Ünï 日本 😀",
]


def text(value):
    return escape(value, {"\r": "&#13;"})


class Flow:
    """Each method adds a tool, and returns its output as (id, anchor)."""

    def __init__(self):
        self.nodes, self.wires, self.properties = [], [], ""

    def add(self, kind, config, note="", output="Output", cached="", **inputs):
        tool = len(self.nodes) + 1
        self.nodes.append(
            f'<Node ToolID="{tool}"><GuiSettings Plugin="AlteryxBasePluginsGui.{kind}.{kind}">'
            f'<Position x="{100 * tool}" y="50"/></GuiSettings><Properties>'
            f"<Configuration>{config}</Configuration>"
            f"<Annotation><AnnotationText>{text(note)}</AnnotationText></Annotation>"
            f"{cached}</Properties></Node>"
        )
        for anchor, (origin, origin_anchor) in inputs.items():
            self.wires.append(
                f'<Connection><Origin ToolID="{origin}" Connection="{origin_anchor}"/>'
                f'<Destination ToolID="{tool}" Connection="{anchor}"/></Connection>'
            )
        return tool, output

    def rows(self, names, *rows, note=""):
        fields = "".join(f"<Field name={quoteattr(name)}/>" for name in names)
        data = "".join(
            "<r>" + "".join("<c/>" if c is None else f"<c>{text(c)}</c>" for c in row) + "</r>"
            for row in rows
        )
        return self.add("TextInput", f"<Fields>{fields}</Fields><Data>{data}</Data>", note)

    def file_tool(self, kind, path, options, **arguments):
        form = 23 if path.startswith("odbc:") else FORMATS[path.split("|||")[0].rsplit(".")[-1]]
        if form == 0:
            options += (
                "<Delimeter>,</Delimeter><HeaderRow>True</HeaderRow><CodePage>65001</CodePage>"
            )
        return self.add(
            kind,
            f'<File FileFormat="{form}">{text(path)}</File>'
            f"<FormatSpecificOptions>{options}</FormatSpecificOptions>",
            **arguments,
        )

    def read(self, path, options="", **types):
        """`types` is the schema that Designer would have cached."""
        fields = "".join(f'<Field name="{name}" type="{kind}"/>' for name, kind in types.items())
        cached = f'<MetaInfo connection="Output"><RecordInfo>{fields}</RecordInfo></MetaInfo>'
        return self.file_tool("DbFileInput", path, options, cached=cached if types else "")

    def write(self, rows, path, options=""):
        return self.file_tool("DbFileOutput", path, options, Input=rows)

    def formula(self, rows, field, expression, kind="V_WString", note=""):
        return self.add(
            "Formula",
            f"<FormulaFields><FormulaField expression={quoteattr(expression)} "
            f'field={quoteattr(field)} type="{kind}" size="1000"/></FormulaFields>',
            note,
            Input=rows,
        )

    def sort(self, rows, field):
        order = f'<Field field={quoteattr(field)} order="Descending"/>'
        return self.add("Sort", f"<SortInfo>{order}</SortInfo>", Input=rows)

    def number(self, rows):
        """Adds the field N, which makes the order of the rows decide a result."""
        return self.add(
            "MultiRowFormula",
            '<UpdateField value="False"/><CreateField_Name>N</CreateField_Name>'
            "<CreateField_Type>Int32</CreateField_Type><OtherRows>Empty</OtherRows>"
            "<Expression>[Row-1:N] + 1</Expression>",
            Input=rows,
        )

    def browse(self, rows):
        return self.add("BrowseV2", "", Input=rows)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f'<AlteryxDocument yxmdVer="2023.1"><Nodes>{"".join(self.nodes)}</Nodes>'
            f"<Connections>{''.join(self.wires)}</Connections>"
            f"<Properties>{self.properties}</Properties></AlteryxDocument>",
            encoding="utf-8",
        )
        return path


def awkward_cells():
    """Text that the loaders of seeds are apt to lose."""
    pieces = ["null", "NULL", " ", "\u00a0", "\n", "\r\n", "\t", ",", '"', "¦", "␊", "007", "a"]
    chance = random.Random(1)
    cells = ["".join(chance.choices(pieces, k=chance.randint(1, 3))) for _ in range(300)]
    # In a workflow's XML, a line break and indentation alone are no text.
    cells = [cell for cell in cells if cell.strip(" \t\r\n") or "\n" not in cell] + [None]
    return cells


def awkward_flow():
    flow = Flow()
    rows = flow.rows(AWKWARD, AWKWARD, note=" ".join(AWKWARD))
    for number, text in enumerate(AWKWARD):
        literal = " + '\"' + ".join(f'"{part}"' for part in text.split('"'))
        rows = flow.formula(rows, f"Literal{number}", literal, note=text)
    flow.browse(rows)
    return flow, rows


def save_chain(folder, middle):
    """The readers sort first by name, and none of the files between the three exists."""
    first, second, third = Flow(), Flow(), Flow()
    rows = first.rows(["Unit Price", "Flag"], ["9", "True"], ["10.5", None], ["2", "False"])
    first.write(first.sort(rows, "Unit Price"), "..\\Data\\" + middle)
    rows = second.number(
        second.read("../data/" + middle.replace("mid", "MID").replace("|S", "|`S$`"))
    )
    second.write(second.sort(rows, "Unit Price"), "end.yxdb")
    third.browse(third.formula(third.read("..\\b\\end.yxdb"), "Twice", "[N] * 2", "Int32"))
    first.save(folder / "estate/c/z_first.yxmd")
    second.save(folder / "estate/b/m_second.yxmd")
    third.save(folder / "estate/a/a_third.yxmd")
