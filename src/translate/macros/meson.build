core_sources += files(
  'lap-actions.c',
  'lap-batch-files.c',
  'lap-batch-macro.c',
  'lap-call.c',
  'lap-destination.c',
  'lap-interface.c',
  'lap-iterative.c',
  'lap-questions.c',
)
