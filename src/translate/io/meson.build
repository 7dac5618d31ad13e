core_sources += files(
  'lap-database.c',
  'lap-dynamic-input.c',
  'lap-foreign-sql.c',
  'lap-input.c',
  'lap-location.c',
  'lap-output.c',
  'lap-secrets.c',
)
