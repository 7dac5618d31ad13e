#include "test-sql.h"

#include <duckdb.h>
#include <locale.h>

/* Opening a database takes longer than all else in a test. */
static duckdb_connection connection;

LapStrings
lap_test_query (LapArena *arena, const char *sql)
{
  LapStrings values = { 0 };
  duckdb_result result;

  if (duckdb_query (connection, sql, &result) != DuckDBSuccess)
    g_error ("%s\n%s", duckdb_result_error (&result), sql);
  for (idx_t row = 0; row < duckdb_row_count (&result); row++)
    {
      char *value = duckdb_value_varchar (&result, 0, row);

      lap_push (arena, &values, value != NULL ? lap_strdup (arena, value) : NULL);
      duckdb_free (value);
    }
  duckdb_destroy_result (&result);
  return values;
}

int
main (int argc, char **argv)
{
  duckdb_database database;
  int status;

  setlocale (LC_ALL, "");
  g_test_init (&argc, &argv, NULL);
  lap_test_add_operations ();
  lap_test_add_regexes ();

  if (duckdb_open (NULL, &database) != DuckDBSuccess
      || duckdb_connect (database, &connection) != DuckDBSuccess)
    g_error ("DuckDB does not start");
  status = g_test_run ();
  duckdb_disconnect (&connection);
  duckdb_close (&database);
  return status;
}
