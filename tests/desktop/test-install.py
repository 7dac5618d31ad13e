"""What "meson install" puts in place works there."""

import os
import shutil

from harness import APP_ID, BUILD, CLI, EXAMPLE, SOURCE, Skip, commands, main, run


def install(folder):
    """The installed prefix, which is not where the build expects it."""
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", folder / "root")
    return next((folder / "root").rglob("bin/lapidary-cli")).parent.parent


def test_programs_find_their_own_duckdb(folder):
    prefix = install(folder)
    if list(prefix.rglob("libduckdb.so")):
        for program in (prefix / "bin").iterdir():
            assert f"libduckdb.so => {prefix}/" in run("ldd", program)

    run(prefix / "bin/lapidary-cli", "convert", EXAMPLE, "-o", folder / "project")
    assert (folder / "project/pbt_project.yml").exists()
    preview = ["preview", EXAMPLE, "--tool", "1"]
    assert run(prefix / "bin/lapidary-cli", *preview) == run(CLI, *preview) != ""


def test_double_click_finds_us(folder):
    share = install(folder) / "share"
    if not (share / "applications").exists():
        raise Skip("built without the window")

    run("update-mime-database", share / "mime")
    run("update-desktop-database", share / "applications")
    desktop = {
        "PATH": f"{share.parent}/bin:{os.environ['PATH']}",
        "HOME": str(folder),
        "XDG_DATA_HOME": str(share),
        "GIO_USE_VFS": "local",
    }
    shutil.make_archive(folder / "d", "zip", EXAMPLE.parent)
    (folder / "d.zip").rename(folder / "d.yxzp")
    for name in ["a.yxmd", "b.yxmc", "C.YXWZ"]:
        shutil.copy(EXAMPLE, folder / name)

    for name in ["a.yxmd", "b.yxmc", "C.YXWZ", "d.yxzp"]:
        info = run("gio", "info", "-a", "standard::content-type", folder / name, env=desktop)
        kind = info.split()[-1]
        assert kind.startswith("application/x-alteryx-"), info
        assert f"{APP_ID}.desktop" in run("gio", "mime", kind, env=desktop).splitlines()[0]


def test_man_page_is_complete(folder):
    page = (SOURCE / "data/lapidary-cli.1").read_text().replace("\\-", "-")
    for command, options in commands().items():
        assert f".BI {command} " in page, command
        assert not [option for option in options - {"--help"} if f"{option}\\fR" not in page]


def complete(*words):
    script = """. "$1"; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _lapidary_cli "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
    source = SOURCE / "data/completion/lapidary-cli.bash"
    return run("bash", "-c", script, "bash", source, CLI, *words).split()


def test_completion(folder):
    assert complete("con") == ["convert"]
    assert complete("convert", "--wi") == ["--with-data"]
    assert complete("preview", "--wi") == []
    assert complete("convert", "--target", "d") == ["databricks", "duckdb"]


main(globals())
