core_sources += files(
  'lap-formula.c',
  'lap-workflow.c',
  'lap-xml-parse.c',
  'lap-xml.c',
)
