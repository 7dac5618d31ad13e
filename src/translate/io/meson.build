core_sources += files(
  'lap-secrets.c',
)
