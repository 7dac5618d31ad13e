sketch_dep = declare_dependency(
  link_with: static_library('sketch', 'lap-sketch.c', dependencies: core_dep),
  include_directories: '.',
  dependencies: core_dep,
)

test('tools',
  executable('test-cases', 'test-cases.c',
    c_args: '-DLAP_CASES="@0@"'.format(meson.current_source_dir() / 'cases'),
    dependencies: sketch_dep,
  ),
  args: '--keep-going',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test('multi-row', executable('test-multi-row', 'test-multi-row.c', dependencies: sketch_dep),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test('palette',
  executable('test-palette', 'test-docs.c', 'test-loops.c', 'test-palette.c', 'test-schemas.c',
    c_args: '-DLAP_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    dependencies: sketch_dep,
  ),
  args: '--keep-going',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

guards_env = test_env
guards_env.set('PYTHONPATH',
  meson.current_source_dir() / '..' / 'desktop',
  meson.current_source_dir() / '..' / 'export',
)

test('guards', find_program('/usr/bin/python3', 'python3'),
  args: ['-B', files('test-guards.py')],
  depends: lapidary_cli,
  env: guards_env,
  protocol: 'tap',
  timeout: 120,
)
