core_sources += files(
  'lap-finder.c',
  'lap-mapping-file.c',
  'lap-mapping.c',
  'lap-path.c',
  'lap-tree.c',
)
