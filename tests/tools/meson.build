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
