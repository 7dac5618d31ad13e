core_sources += files(
  'lap-document.c',
  'lap-export.c',
  'lap-local-host.c',
  'lap-migration.c',
  'lap-outputs.c',
  'lap-preview.c',
)

subdir('files')
subdir('estate')
