core_sources += files(
  'lap-bigquery.c',
  'lap-databricks.c',
  'lap-dialect.c',
  'lap-duckdb.c',
  'lap-javascript.c',
  'lap-regex-context.c',
  'lap-regex-parse.c',
  'lap-regex.c',
  'lap-sql-expr.c',
  'lap-sql-gem.c',
  'lap-sql-words.c',
  'lap-standard.c',
)
