"""What the desktop tests share: the programs, the locales, and a TAP runner."""

import functools
import os
import re
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent
BUILD = Path(os.environ["G_TEST_BUILDDIR"]).parent
SHARED = Path(os.environ["LAP_SHARED"])
CLI = BUILD / "src/cli/lapidary-cli"
EXAMPLE = SOURCE / "data/examples/bakery-sales.yxmd"
APP_ID = "app.lapidary.Lapidary"

# The pseudo-locale puts these around every line of every string that is marked for translation.
OPEN, CLOSE = "⟦", "⟧"


class Skip(Exception):
    pass


def run(*command, status=0, **options):
    """The command's standard output and error, as text."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", **options
    )
    assert status in (None, done.returncode), f"{command}: exit {done.returncode}\n{done.stdout}"
    return done.stdout


@functools.cache
def pseudo_catalogue():
    def bracket(match):
        text = "".join(line[1:-1] for line in match[2].splitlines())
        lines = [line and OPEN + line + CLOSE for line in text.split("\\n")]
        return match[1] + '"' + "\\n".join(lines) + '"\n'

    template = run(SOURCE / "po/update", "--print")
    header, messages = run("msgen", "--no-wrap", "-", input=template).split("\n\n", 1)
    header = header.replace("nplurals=INTEGER; plural=EXPRESSION", "nplurals=2; plural=(n != 1)")
    messages = re.sub(r'^(msgstr\S* )((?:".*"\n)+)', bracket, messages, flags=re.M)

    folder = BUILD / "tests/desktop/pseudo" / Path(sys.argv[0]).stem
    catalogue = folder / "xx/LC_MESSAGES/lapidary.mo"
    catalogue.parent.mkdir(parents=True, exist_ok=True)
    run("msgfmt", "-o", catalogue, "-", input=f"{header}\n\n{messages}")
    return folder


def in_locale(name):
    """Words to put before a command. "pseudo" has Turkish numbers and letters."""
    if name == "C":
        return ["env", "LC_ALL=C"]

    catalogues = pseudo_catalogue() if name == "pseudo" else BUILD / "po"
    return [
        *["env", "-u", "LC_MESSAGES", f"LAP_LOCALES={BUILD}/tests/desktop/locales"],
        *[f"LAPIDARY_LOCALEDIR={catalogues}", HERE / "in-locale"],
        *(["tr_TR", "env", "LANGUAGE=xx"] if name == "pseudo" else [name]),
    ]


def unmarked(text):
    """What is left of pseudo-localised text without its translated parts."""
    count = 1
    while count:
        text, count = re.subn(f"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}", " ", text)
    return text


def commands():
    """The command line's commands, each with its long options."""
    names = re.findall(r"^  ([a-z]+)  ", run(*in_locale("C"), CLI, "--help"), re.M)
    assert {"convert", "preview"} <= set(names)
    return {
        name: set(re.findall(r" (--[a-z-]+)", run(*in_locale("C"), CLI, name, "--help")))
        for name in names
    }


def main(namespace):
    """Runs each test_ function with an empty folder of its own."""
    tests = {name: test for name, test in namespace.items() if name.startswith("test_")}
    failed = False

    print(f"1..{len(tests)}")
    for number, (name, test) in enumerate(tests.items(), 1):
        with tempfile.TemporaryDirectory() as folder:
            try:
                test(Path(folder))
                print(f"ok {number} {name}")
            except Skip as reason:
                print(f"ok {number} {name} # SKIP {reason}")
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} {name}")
                failed = True
    sys.exit(failed)
