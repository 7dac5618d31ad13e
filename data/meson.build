datadir = get_option('datadir')

install_man('lapidary-cli.1')
install_data('completion/lapidary-cli.bash',
  rename: 'lapidary-cli',
  install_dir: datadir / 'bash-completion' / 'completions',
)
install_subdir('trial', install_dir: datadir / 'lapidary')

if not get_option('window')
  subdir_done()
endif

install_man('lapidary.1')
install_subdir('icons/hicolor', install_dir: datadir / 'icons')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
# AppStream takes screenshots only by web address, so they are listed only where there is a site.
site = get_option('site')
metainfo_source = files(app_id + '.metainfo.xml.in')
metainfo_file = i18n.merge_file(
  input: configure_file(
    input: metainfo_source,
    output: '@PLAINNAME@',
    configuration: {
      'SITE': site,
      'IF_SITE': site == '' ? '<!--' : '',
      'END_IF_SITE': site == '' ? '-->' : '',
    },
  ),
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)
mime_file = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime' / 'packages',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
