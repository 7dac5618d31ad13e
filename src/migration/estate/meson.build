core_sources += files(
  'lap-account.c',
  'lap-estate-json.c',
  'lap-estate-mapping.c',
  'lap-estate.c',
  'lap-handover.c',
  'lap-links.c',
  'lap-page-graph.c',
  'lap-page.c',
  'lap-parallel-run.c',
  'lap-survey.c',
  'lap-tally.c',
)

core_sources += gnome.compile_resources('lap-page-resources', 'page.gresource.xml',
  c_name: 'lap_page',
)
