"""The least that dbt needs of an adapter, to build a project on DuckDB."""

import contextlib
import dataclasses
import pathlib

import duckdb
from dbt.adapters.base import AdapterPlugin
from dbt.adapters.contracts.connection import AdapterResponse, Credentials
from dbt.adapters.sql import SQLAdapter, SQLConnectionManager
from dbt_common.exceptions import DbtDatabaseError


@dataclasses.dataclass
class PlainCredentials(Credentials):
    path: str = ""
    type = "plain"
    unique_field = "plain"

    def _connection_keys(self):
        return ("database", "schema", "path")


class Handle:
    """A cursor of DuckDB's own would be another connection, outside the transaction."""

    def __init__(self, path):
        self.connection = duckdb.connect(path)

    def cursor(self):
        return self.connection

    def __getattr__(self, name):
        return getattr(self.connection, name)


class PlainConnections(SQLConnectionManager):
    TYPE = "plain"

    @classmethod
    def open(cls, connection):
        connection.handle = Handle(connection.credentials.path)
        connection.state = "open"
        return connection

    @classmethod
    def get_response(cls, cursor):
        return AdapterResponse("OK")

    @contextlib.contextmanager
    def exception_handler(self, sql):
        try:
            yield
        except duckdb.Error as error:
            raise DbtDatabaseError(str(error)) from error

    def cancel(self, connection):
        connection.handle.interrupt()


class PlainAdapter(SQLAdapter):
    ConnectionManager = PlainConnections

    @classmethod
    def date_function(cls):
        return "now()"


INCLUDE = str(pathlib.Path(__file__).with_name("include"))
Plugin = AdapterPlugin(PlainAdapter, PlainCredentials, INCLUDE, project_name="dbt_plain")
