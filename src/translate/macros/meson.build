core_sources += files(
  'lap-call.c',
)
