/* Runs the SQL in its argument on the DuckDB that Lapidary embeds: the benchmarks' baseline. */
#include <duckdb.h>
#include <stdio.h>

int
main (int argc, char **argv)
{
  duckdb_database database = NULL;
  duckdb_connection connection = NULL;
  duckdb_result result;
  duckdb_state state = DuckDBError;

  if (argc == 2 && duckdb_open (NULL, &database) == DuckDBSuccess
      && duckdb_connect (database, &connection) == DuckDBSuccess)
    {
      state = duckdb_query (connection, argv[1], &result);
      if (state != DuckDBSuccess)
        (void) fprintf (stderr, "%s\n", duckdb_result_error (&result));
      duckdb_destroy_result (&result);
    }
  duckdb_disconnect (&connection);
  duckdb_close (&database);
  return state != DuckDBSuccess;
}
