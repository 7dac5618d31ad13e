samples_dep = declare_dependency(
  link_with: static_library('samples', 'lap-samples.c', dependencies: core_dep),
  include_directories: '.',
  dependencies: core_dep,
)

test('tables',
  executable('test-tables',
    'test-finder.c',
    'test-mapping.c',
    'test-readers.c',
    'test-secrets.c',
    'test-tables.c',
    'test-workflows.c',
    'test-writers.c',
    dependencies: [samples_dep, sketch_dep],
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 120,
)
