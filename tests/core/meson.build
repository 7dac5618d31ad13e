test('workflow', executable('test-workflow', 'test-workflow.c', dependencies: core_dep),
  env: test_env,
  protocol: 'tap',
)

test('layers',
  executable('test-layers', 'test-layers.c',
    c_args: '-DLAP_SOURCES="@0@"'.format(meson.project_source_root() / 'src'),
    dependencies: gio_dep,
  ),
  env: test_env,
  protocol: 'tap',
)
