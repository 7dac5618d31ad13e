core_sources += files(
  'lap-compare.c',
  'lap-cursor.c',
  'lap-engine.c',
  'lap-feed.c',
  'lap-pairing.c',
  'lap-query.c',
  'lap-view.c',
)
