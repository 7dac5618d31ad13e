config = configuration_data()
config.set_quoted('LAP_APP_ID', app_id)
config.set_quoted('LAP_VERSION', meson.project_version())
config.set_quoted('LAP_LOCALEDIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'lap-config.h', configuration: config)

core_sources = []
subdir('base')
subdir('alteryx')
subdir('gems')
subdir('translate')
subdir('sql')
subdir('prophecy')
subdir('tables')
subdir('engine')
subdir('migration')

core_deps = [
  gio_dep, json_dep, xml_dep, yaml_dep, zip_dep, xlsxwriter_dep, duckdb_dep, math_dep,
]
core_dep = declare_dependency(
  link_with: static_library('lapidary', core_sources, dependencies: core_deps),
  include_directories: '.',
  dependencies: core_deps,
)

subdir('cli')
if get_option('window')
  subdir('app')
endif
