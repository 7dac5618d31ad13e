core_sources += files(
  'lap-account.c',
  'lap-estate-json.c',
  'lap-estate.c',
  'lap-handover.c',
  'lap-links.c',
  'lap-survey.c',
  'lap-tally.c',
)
