core_sources += files(
  'lap-workflow.c',
  'lap-xml-parse.c',
  'lap-xml.c',
)
