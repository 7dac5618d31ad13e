core_sources += files(
  'lap-summarize.c',
)
