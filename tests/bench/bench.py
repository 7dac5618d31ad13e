"""Runs and times programs, and prints one line of the table for each piece of work."""

import dataclasses
import os
import pathlib
import random
import subprocess
import sys
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
SECONDS_FOR_REPEATS = 1.5
MAX_REPEATS = 15


@dataclasses.dataclass
class Cost:
    seconds: float
    megabytes: float


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


class Bench:
    def __init__(self, args, scratch):
        self.args, self.scratch, self.rows = args, scratch, args.rows
        self.build = args.build.resolve()
        self.cli = self.build / "src/cli/lapidary-cli"
        self.draw = random.Random(args.seed)
        self.met = self.missed = self.folders = 0
        scratch.mkdir(parents=True, exist_ok=True)

    def wants(self, name):
        return self.args.only.lower() in name.lower()

    def folder(self):
        """A path that nothing has used."""
        self.folders += 1
        return self.scratch / f"folder-{os.getpid()}-{self.folders}"

    def once(self, command, output):
        # A child of this large process would start out with its memory, so `time` stands between.
        usage = self.scratch / "usage"
        with open(output or os.devnull, "wb") as out, open(self.scratch / "log", "w+") as log:
            start = time.perf_counter()
            child = subprocess.Popen(
                ["time", "-f%M", "-o", usage, *command], stdout=out, stderr=log
            )
            _, status, used = os.wait4(child.pid, 0)
            elapsed = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode:
                log.seek(0)
                sys.exit(f"{' '.join(map(str, command))[:400]} failed:\n{log.read()[-2000:]}")
        seconds = used.ru_utime + used.ru_stime if self.args.cpu else elapsed
        return Cost(seconds, int(usage.read_text()) / 1024)

    def time(self, command, output=None):
        """The best of a few runs of the whole process. A function gives a new command for each."""
        costs = []
        while not costs or (
            len(costs) < MAX_REPEATS and sum(cost.seconds for cost in costs) < SECONDS_FOR_REPEATS
        ):
            costs.append(self.once(command() if callable(command) else command, output))
        return min(costs, key=lambda cost: cost.seconds)

    def sql(self, sql, output):
        """Times DuckDB, which writes the rows of the last statement as `preview` would."""
        *before, query = sql.split(";\n")
        copy = f"COPY ({query}) TO '{output}' (FORMAT csv, USE_TMP_FILE false)"
        return self.time([self.build / "tests/bench/bench-sql", ";\n".join([*before, copy])])

    def line(self, name, ours, baseline, ratio, limit, is_met):
        self.met += is_met
        self.missed += not is_met
        cells = [name, ours, baseline, ratio, limit]
        if not is_met:
            cells[3 if ratio else 1] = f"**{ratio or ours}**"
        print(f"| {' | '.join(cells)} |", flush=True)

    def ratio(self, name, ours, baseline, limit):
        ratio = ours.seconds / baseline.seconds
        times = duration(ours.seconds), duration(baseline.seconds)
        self.line(name, *times, f"{ratio:.1f}×", f"{limit}×", round(ratio, 1) <= limit)

    def skip(self, what, why):
        print(f"bench: skipping {what}: {why}", file=sys.stderr)
