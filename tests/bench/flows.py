"""Writes workflows and their data."""

import string
import struct
from xml.sax.saxutils import quoteattr


class Flow:
    """Each method adds a tool and returns its output: an id and an anchor."""

    def __init__(self):
        self.nodes, self.wires = [], []

    def tool(self, kind, settings, output="Output", **inputs):
        number = len(self.nodes) + 1
        self.nodes.append(
            f'<Node ToolID="{number}"><GuiSettings Plugin="AlteryxBasePluginsGui.{kind}.{kind}">'
            f'<Position x="{number % 40 * 108}" y="{number // 40 * 108}"/></GuiSettings>'
            f"<Properties><Configuration>{settings}</Configuration></Properties></Node>"
        )
        for anchor, (origin, leaving) in inputs.items():
            self.wires.append(
                f'<Connection><Origin ToolID="{origin}" Connection="{leaving}"/>'
                f'<Destination ToolID="{number}" Connection="{anchor}"/></Connection>'
            )
        return number, output

    def read(self, path):
        code = 19 if path.suffix == ".yxdb" else 0
        return self.tool(
            "DbFileInput",
            f'<File FileFormat="{code}">{path}</File><FormatSpecificOptions>'
            "<HeaderRow>True</HeaderRow><CodePage>65001</CodePage></FormatSpecificOptions>",
        )

    def write(self, source, name):
        return self.tool(
            "DbFileOutput",
            f'<File FileFormat="0">{name}</File>'
            "<FormatSpecificOptions><CodePage>65001</CodePage></FormatSpecificOptions>",
            Input=source,
        )

    def text(self, names, rows):
        fields = "".join(f'<Field name="{name}"/>' for name in names)
        data = "".join(f"<r>{''.join(f'<c>{cell}</c>' for cell in row)}</r>" for row in rows)
        return self.tool("TextInput", f"<Fields>{fields}</Fields><Data>{data}</Data>")

    def retype(self, source, **types):
        fields = "".join(
            f'<SelectField field="{name}" selected="True" type="{kind}"/>'
            for name, kind in types.items()
        )
        rest = '<SelectField field="*Unknown" selected="True"/>'
        return self.tool(
            "AlteryxSelect", f"<SelectFields>{fields}{rest}</SelectFields>", Input=source
        )

    def formula(self, source, name, expression, kind="Double"):
        field = f'<FormulaField field="{name}" type="{kind}" expression={quoteattr(expression)}/>'
        return self.tool("Formula", f"<FormulaFields>{field}</FormulaFields>", Input=source)

    def filter(self, source, condition):
        return self.tool(
            "Filter", f"<Expression><![CDATA[{condition}]]></Expression>", "True", Input=source
        )

    def sort(self, source, name):
        return self.tool(
            "Sort", f'<SortInfo><Field field="{name}" order="Ascending"/></SortInfo>', Input=source
        )

    def summarize(self, source, *actions):
        fields = "".join(
            f'<SummarizeField field="{name}" action="{action}" rename="{action}{name}"/>'
            for action, name in actions
        )
        return self.tool("Summarize", f"<SummarizeFields>{fields}</SummarizeFields>", Input=source)

    def join(self, left, right, key):
        keys = "".join(
            f'<JoinInfo connection="{side}"><Field field="{key}"/></JoinInfo>'
            for side in ("Left", "Right")
        )
        select = (
            '<SelectConfiguration><Configuration outputConnection="Join"><SelectFields>'
            f'<SelectField field="Right_{key}" selected="False"/><SelectField field="*Unknown" selected="True"/>'
            "</SelectFields></Configuration></SelectConfiguration>"
        )
        return self.tool("Join", keys + select, "Join", Left=left, Right=right)

    def multi_row(self, source, name, expression):
        return self.tool(
            "MultiRowFormula",
            f'<UpdateField value="False"/><CreateField_Name>{name}</CreateField_Name>'
            '<CreateField_Type>Int32</CreateField_Type><NumRows value="1"/>'
            f"<Expression><![CDATA[{expression}]]></Expression>",
            Input=source,
        )

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f'<AlteryxDocument yxmdVer="2023.1"><Nodes>{"".join(self.nodes)}</Nodes>'
            f"<Connections>{''.join(self.wires)}</Connections></AlteryxDocument>"
        )
        return path


def words(draw, count):
    return [
        f"{''.join(draw.choices(string.ascii_lowercase, k=draw.randint(4, 9)))}{n}"
        for n in range(count)
    ]


def write_csv(path, names, rows):
    with open(path, "w") as file:
        file.write(",".join(names) + "\n")
        file.writelines(",".join(map(str, row)) + "\n" for row in rows)
    return path


def write_orders(path, draw, count):
    """Id is unique. There is a Customer for each ten rows, and there are eight Regions."""
    columns = [
        range(1, count + 1),
        draw.choices(customers(count), k=count),
        draw.choices([f"Region{n}" for n in range(8)], k=count),
        draw.choices(range(1, 100), k=count),
        draw.choices([n / 4 for n in range(1, 40000, 2)], k=count),
        draw.choices(
            [f"{word}-{draw.randint(1, 999)} {word}" for word in words(draw, 5000)], k=count
        ),
    ]
    return write_csv(
        path, ["Id", "Customer", "Region", "Units", "Price", "Note"], zip(*columns, strict=True)
    )


def customers(n_orders):
    return [f"c{n}" for n in range(max(1, n_orders // 10))]


def lzf(data):
    """Compresses as greedily as Alteryx does, so that reading takes as long."""
    out, seen, at, start = bytearray(), {}, 0, 0

    def flush(end):
        for first in range(start, end, 32):
            run = data[first : min(end, first + 32)]
            out.extend([len(run) - 1, *run])

    while at < len(data) - 2:
        earlier, seen[data[at : at + 3]] = seen.get(data[at : at + 3], -8193), at
        if at - earlier > 8192:
            at += 1
            continue
        length = 3
        while (
            length < 264 and at + length < len(data) and data[earlier + length] == data[at + length]
        ):
            length += 1
        flush(at)
        high, low = divmod(at - earlier - 1, 256)
        out.extend(
            [(length - 2) << 5 | high, low] if length < 9 else [7 << 5 | high, length - 9, low]
        )
        at = start = at + length
    flush(len(data))
    return bytes(out)


def write_twins(folder, draw, count):
    """One table as a classic yxdb and as CSV. Its rows repeat, since Python compresses slowly."""
    block, repeats = 4096, max(1, count // 4096)
    rows = [
        (
            draw.randint(1, 10**9),
            draw.randint(1, 10**6) / 4,
            f"2024-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}",
            name,
        )
        for name in words(draw, block)
    ]
    records = b"".join(
        struct.pack(
            "<qxdx10sxIIB", number, price, day.encode(), 8, len(name) + 1, len(name) << 1 | 1
        )
        + name.encode()
        for number, price, day, name in rows
    )
    packed = lzf(records)
    schema = (
        '<RecordInfo><Field name="Number" type="Int64"/><Field name="Price" type="Double"/>'
        '<Field name="Day" type="Date"/><Field name="Name" type="V_String" size="254"/></RecordInfo>\0'
    )
    start, size = 512 + 2 * len(schema), 4 + len(packed)
    runs = range(start, start + repeats * size, 65536 // block * size)
    header = struct.pack(
        "<64sI12xI12xQQI",
        b"Alteryx Database File",
        0x00440204,
        len(schema),
        runs.stop,
        block * repeats,
        1,
    )
    (folder / "twin.yxdb").write_bytes(
        header.ljust(512, b"\0")
        + schema.encode("utf-16-le")
        + (struct.pack("<I", len(packed)) + packed) * repeats
        + struct.pack(f"<I{len(runs)}Q", len(runs), *runs)
    )
    return folder / "twin.yxdb", write_csv(
        folder / "twin.csv", ["Number", "Price", "Day", "Name"], rows * repeats
    )
