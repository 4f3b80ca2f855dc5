datadir = get_option('datadir')
completions = datadir / 'bash-completion' / 'completions'

# What each program is linked with, to suit the system.
program_dep = declare_dependency()
if host_machine.system() == 'windows'
  subdir('package/windows')
endif

install_man('hyarc-cli.1')
install_data('hyarc-cli.bash', rename: 'hyarc-cli', install_dir: completions)
if not get_option('gui')
  subdir_done()
endif

install_man('hyarc.1')
install_data('hyarc.bash', rename: 'hyarc', install_dir: completions)
install_data('hyarc.lang', install_dir: datadir / 'gtksourceview-5' / 'language-specs')
install_subdir('icons', install_dir: datadir)

desktop_files = []
foreach file : [
  # source, installed name, kind, folder
  ['.desktop.in', '.desktop', 'desktop', 'applications'],
  ['.metainfo.xml.in', '.metainfo.xml', 'xml', 'metainfo'],
  ['.mime.xml.in', '.xml', 'xml', 'mime/packages'],
]
  desktop_files += i18n.merge_file(input: app_id + file[0], output: app_id + file[1], type: file[2], po_dir: '../po',
    data_dirs: '.', install: true, install_dir: datadir / file[3])
endforeach

schema = app_id + '.gschema.xml'
install_data(schema, install_dir: datadir / 'glib-2.0' / 'schemas')
# For a program that runs from the build folder.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)

gnome.post_install(glib_compile_schemas: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found())
