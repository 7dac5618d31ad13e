core_sources += files(
  'lap-arrange.c',
  'lap-correlation.c',
  'lap-count-records.c',
  'lap-cross-tab.c',
  'lap-headers.c',
  'lap-make-columns.c',
  'lap-running-total.c',
  'lap-summarize.c',
  'lap-transpose.c',
  'lap-unpivot.c',
  'lap-weighted-average.c',
)
