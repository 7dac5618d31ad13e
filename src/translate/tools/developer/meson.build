core_sources += files(
  'lap-dynamic-rename.c',
  'lap-dynamic-replace.c',
  'lap-dynamic-select.c',
  'lap-expect-equal.c',
  'lap-field-info.c',
  'lap-flow.c',
  'lap-message-tool.c',
  'lap-test.c',
  'lap-unchanged.c',
  'lap-verdict.c',
)
