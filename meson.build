project('lapidary', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release', 'b_ndebug=false'],
)

app_id = 'app.lapidary.Lapidary'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wformat=2', '-Wmissing-prototypes', '-Wshadow', '-Wstrict-prototypes', '-Wundef', '-Wvla',
    '-Wno-missing-field-initializers', '-Wno-unused-parameter',
  ),
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Lapidary"',
  '-DGETTEXT_PACKAGE="lapidary"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  language: 'c',
)

gio_dep = dependency('gio-2.0', version: '>= 2.74')
json_dep = dependency('json-glib-1.0')
xml_dep = dependency('libxml-2.0')
yaml_dep = dependency('yaml-0.1')
zip_dep = dependency('libzip')
xlsxwriter_dep = dependency('xlsxwriter')
duckdb_wrap = host_machine.cpu_family() == 'aarch64' ? 'duckdb-arm64' : 'duckdb'
duckdb_dep = dependency('duckdb', version: '>= 1.5.6', fallback: [duckdb_wrap, 'duckdb_dep'])
math_dep = cc.find_library('m')

# The programs find their own DuckDB wherever the prefix is moved.
install_rpath = '$ORIGIN/..' / get_option('libdir') / 'lapidary'

subdir('po')
subdir('data')
subdir('src')
if get_option('tests')
  subdir('tests')
endif
