test('again',
  executable('test-again', 'test-again.c',
    dependencies: core_dep,
    link_args: ['-Wl,--wrap=write', '-Wl,--wrap=renameat'],
  ),
  env: test_env,
  protocol: 'tap',
  suite: 'export',
)

export_env = test_env
export_env.set('PYTHONPATH', meson.current_source_dir() / '..' / 'desktop')

foreach name : ['assess', 'format', 'rows']
  test(name, find_program('/usr/bin/python3', 'python3'),
    args: ['-B', files('test-@0@.py'.format(name))],
    depends: lapidary_cli,
    env: export_env,
    protocol: 'tap',
    suite: 'export',
    timeout: 120,
  )
endforeach
