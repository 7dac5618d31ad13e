core_sources += files(
  'lap-cursor.c',
  'lap-engine.c',
  'lap-feed.c',
  'lap-query.c',
  'lap-view.c',
)
