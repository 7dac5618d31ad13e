lapidary_cli = executable('lapidary-cli',
  files(
    'lap-estate-commands.c',
    'lap-main.c',
    'lap-options.c',
    'lap-review-commands.c',
    'lap-rows.c',
    'lap-terminal.c',
  ),
  dependencies: core_dep,
  install: true,
  install_rpath: install_rpath,
)
