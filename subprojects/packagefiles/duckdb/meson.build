project('duckdb', 'c', version: '1.5.6')

libduckdb = meson.get_compiler('c').find_library('duckdb', dirs: meson.current_source_dir())
duckdb_dep = declare_dependency(
  include_directories: include_directories('.', is_system: true),
  dependencies: libduckdb,
)
install_data('libduckdb.so', install_dir: get_option('libdir') / 'lapidary')
