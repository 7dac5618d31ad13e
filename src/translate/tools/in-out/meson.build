core_sources += files(
  'lap-browse.c',
  'lap-text-input.c',
)
