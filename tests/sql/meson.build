samples = static_library('samples', 'lap-samples.c', dependencies: core_dep)

test('sql',
  executable('test-sql', 'test-sql.c', 'test-operations.c', 'test-regexes.c',
    link_with: samples, dependencies: core_dep),
  env: test_env, protocol: 'tap',
)

executable('print-samples', 'print-samples.c', link_with: samples, dependencies: core_dep)
