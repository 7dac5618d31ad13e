locales = meson.current_build_dir() / 'locales'

# "meson test --setup tr_TR" runs every suite with that locale's numbers, letters and order.
# Messages stay English, since tests read them.
foreach locale : ['de_DE', 'tr_TR']
  add_test_setup(locale,
    exe_wrapper: [find_program('in-locale'), locale],
    env: {'LAP_LOCALES': locales, 'LC_MESSAGES': 'C'},
  )
endforeach

test('template', find_program('../../po/update'), args: '--check', suite: 'desktop')

python = find_program('/usr/bin/python3', 'python3')
foreach name : ['install', 'locales']
  test(name, python,
    args: ['-B', files('test-@0@.py'.format(name))],
    env: test_env,
    protocol: 'tap',
    suite: 'desktop',
    timeout: 90,
  )
endforeach

if get_option('window')
  test('pseudo-locale', find_program('../window/with-display'),
    args: [python.full_path(), '-B', files('test-window.py')],
    env: test_env,
    protocol: 'tap',
    suite: 'desktop',
    timeout: 120,
  )

  appstreamcli = find_program('appstreamcli', required: false, disabler: true)
  desktop_file_validate = find_program('desktop-file-validate', required: false, disabler: true)

  published = configure_file(
    input: metainfo_source,
    output: '@BASENAME@',
    configuration: {'SITE': 'https://example.org', 'IF_SITE': '', 'END_IF_SITE': ''},
  )
  test('metainfo-published', appstreamcli, args: ['validate', '--no-net', published], suite: 'desktop')
  # Later validators insist on a homepage.
  if site != '' or find_program('appstreamcli', version: '< 1.0', required: false).found()
    test('metainfo', appstreamcli, args: ['validate', '--no-net', metainfo_file], suite: 'desktop')
  endif
  test('desktop-file', desktop_file_validate, args: desktop_file, suite: 'desktop')
endif
