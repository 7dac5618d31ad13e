lapidary_cli = executable('lapidary-cli',
  files(
    'lap-estate-commands.c',
    'lap-main.c',
    'lap-options.c',
    'lap-rows.c',
    'lap-terminal.c',
  ),
  dependencies: core_dep,
  build_by_default: false,
  c_args: '-ffunction-sections',
  link_args: '-Wl,--gc-sections',
  install_rpath: install_rpath,
)
