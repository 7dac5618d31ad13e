core_sources += files(
  'lap-date-time.c',
  'lap-documents.c',
  'lap-json-parse.c',
  'lap-parsing.c',
  'lap-pieces.c',
  'lap-regex-tool.c',
  'lap-text-to-columns.c',
  'lap-xml-tool.c',
)
