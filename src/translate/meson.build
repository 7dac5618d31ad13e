core_sources += files(
  'lap-constants.c',
  'lap-registry.c',
  'lap-run.c',
  'lap-todo.c',
  'lap-translate.c',
  'lap-translator.c',
)

subdir('functions')
subdir('indb')
subdir('io')
subdir('macros')
subdir('tools')
