"""The engines that stand in for each target. All give rows as `lapidary-cli preview` spells them."""

import datetime
import decimal
import json
import os
import pathlib
import re
import subprocess
import threading

import duckdb
import pyarrow
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession


class EngineError(Exception):
    """The engine refused a query, or stopped it."""


class BeyondEngine(EngineError):
    """The stand-in lacks something that the real warehouse has."""


def spell(value):
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bytes | bytearray):
        return value.hex().upper()
    if isinstance(value, decimal.Decimal):
        return f"{value:f}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return str(value)


def text_table(columns, rows):
    cells = [pyarrow.array([row[i] for row in rows], "string") for i in range(len(columns))]
    return pyarrow.table(cells, names=columns)


class DuckDB:
    name, target, quote = "duckdb", "duckdb", '"'

    def __init__(self, scratch, timed):
        self.scratch = scratch
        self.clear()

    def clear(self):
        self.database = duckdb.connect(config={"autoinstall_known_extensions": False})
        # DuckDB 1.5.1 fails in this optimizer, where the product's 1.5.6 does not.
        self.database.execute("SET disabled_optimizers = 'top_n_window_elimination'")

    def execute(self, sql):
        try:
            return self.database.execute(sql)
        except duckdb.Error as error:
            raise EngineError(str(error)) from None

    def seed(self, name, columns, rows):
        self.database.from_arrow(text_table(columns, rows)).create(name)

    def store(self, name, sql):
        self.execute(f"CREATE OR REPLACE TABLE {name} AS {sql}")

    def analyse(self, name, sql):
        self.execute(f"CREATE OR REPLACE TABLE {name} AS FROM (\n{sql}\n) LIMIT 0")

    def query(self, sql):
        result = self.execute(sql)
        rows = [[spell(value) for value in row] for row in result.fetchall()]
        return [column[0] for column in result.description], rows

    def close(self):
        self.database.close()


class Spark:
    name, target, quote = "spark", "databricks", "`"

    SETTINGS = {
        "spark.master": "local[2]",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.memory": "2g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.ansi.enabled": "true",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.artifact.isolation.enabled": "false",
    }
    # For small tables, compiling a query takes longer than running it.
    QUICK_START = {
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.sql.shuffle.partitions": "1",
        "spark.default.parallelism": "1",
        "spark.sql.autoBroadcastJoinThreshold": "-1",
        "spark.master": "local[4]",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    }

    # All workers share one Spark.
    first_session = None
    starting = threading.Lock()

    def __init__(self, scratch, timed):
        os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
        PySparkLogger.getLogger("SQLQueryContextLogger").disabled = True
        builder = SparkSession.Builder().config("spark.sql.warehouse.dir", str(scratch / "tables"))
        for key, value in (self.SETTINGS | ({} if timed else self.QUICK_START)).items():
            builder = builder.config(key, value)
        with Spark.starting:
            Spark.first_session = Spark.first_session or builder.getOrCreate()
        self.session = Spark.first_session.newSession()
        self.scratch = scratch

    def clear(self):
        """Each view is replaced before it is read again."""

    def attempt(self, sql, action):
        try:
            return action(self.session.sql(sql))
        except PySparkException as error:
            raise EngineError(str(error)) from None
        except Py4JJavaError as error:
            raise EngineError(error.java_exception.toString()) from None

    def execute(self, sql):
        self.attempt(sql, lambda frame: None)

    def seed(self, name, columns, rows):
        """As one literal, since reading a file costs more than most queries do."""
        names = ", ".join("`{}`".format(column.replace("`", "``")) for column in columns)
        cells = ", ".join(f"r[{i}]" for i in range(len(columns)))
        text = f"STRING(X'{json.dumps(rows).encode().hex()}')"
        self.execute(
            f"CREATE OR REPLACE TEMPORARY VIEW {name} ({names}) AS "
            f"SELECT {cells} FROM (SELECT EXPLODE(FROM_JSON({text}, 'ARRAY<ARRAY<STRING>>')) AS r)"
        )

    def store(self, name, sql):
        self.attempt(sql, lambda frame: frame.localCheckpoint().createOrReplaceTempView(name))

    def analyse(self, name, sql):
        schema = self.attempt(sql, lambda frame: frame._jdf.schema())
        rows = self.session._jvm.java.util.ArrayList()
        self.session._jsparkSession.createDataFrame(rows, schema).createOrReplaceTempView(name)

    def query(self, sql):
        columns, rows = self.attempt(sql, lambda frame: (frame.columns, frame.collect()))
        return columns, [[spell(value) for value in row] for row in rows]

    def task_seconds(self):
        context = self.session.sparkContext._jsc.sc()
        context.listenerBus().waitUntilEmpty()
        jobs = context.statusStore().jobsList(None)
        ids = {
            int(stage)
            for i in range(jobs.size())
            for stage in jobs.apply(i).stageIds().mkString(" ").split()
        }
        return sum(context.statusStore().lastStageAttempt(i).executorCpuTime() for i in ids) / 1e9

    def close(self):
        """Spark itself goes on until stop()."""

    @classmethod
    def stop(cls):
        if cls.first_session is None:
            return
        gateway = cls.first_session.sparkContext._gateway
        cls.first_session.stop()
        gateway.shutdown()
        gateway.proc.stdin.close()
        gateway.proc.wait()


class ZetaSQL:
    name, target, quote = "zetasql", "bigquery", "`"

    LIMITS = re.compile(
        "(?i)optional function|Deadline exceeded|Cannot generate arrays|Out of memory|Cannot construct|max_value_byte_size"
    )

    def __init__(self, scratch, timed):
        script = pathlib.Path(__file__).with_name("zetasql.js")
        self.scratch = scratch
        self.node = subprocess.Popen(
            ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def ask(self, verb, **request):
        print(json.dumps({"verb": verb} | request), file=self.node.stdin, flush=True)
        answer = json.loads(next(line for line in self.node.stdout if line[0] == "=")[1:])
        if "error" in answer:
            is_limit = self.LIMITS.search(answer["error"])
            raise (BeyondEngine if is_limit else EngineError)(answer["error"])
        return answer["result"]

    def clear(self):
        self.ask("clear")

    def seed(self, name, columns, rows):
        self.ask("seed", name=name, columns=columns, rows=rows)

    def store(self, name, sql):
        self.ask("store", name=name, sql=sql)

    def analyse(self, name, sql):
        self.ask("analyse", name=name, sql=sql)

    def query(self, sql):
        return self.ask("query", sql=sql)

    def script(self, body, calls):
        return self.ask("script", body=body, calls=calls)

    def close(self):
        self.node.stdin.close()
        self.node.wait()


ENGINES = {engine.name: engine for engine in (DuckDB, ZetaSQL, Spark)}
