core_sources += files(
  'lap-indb-expressions.c',
  'lap-indb-streams.c',
  'lap-indb-tables.c',
)
