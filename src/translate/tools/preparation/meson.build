core_sources += files(
  'lap-closed-form.c',
  'lap-filter.c',
  'lap-formula-tool.c',
  'lap-multi-row.c',
  'lap-select.c',
  'lap-sort.c',
)
