project('hyarc', 'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
app_id = 'io.github.hyarc.Hyarc'

add_project_arguments(
  '-DGETTEXT_PACKAGE="hyarc"',
  '-DG_LOG_DOMAIN="Hyarc"',
  # What later versions deprecate has no replacement in these, which must still build.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wformat=2', '-Wmissing-prototypes', '-Wold-style-definition', '-Wshadow', '-Wstrict-prototypes',
    '-Wundef', '-Wvla', '-Wwrite-strings',
    # Callbacks and partly filled tables are the rule with GLib.
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
    # The same seed gives the same bits, whatever the compiler would like to fuse.
    '-ffp-contract=off', '-fno-math-errno',
    # Lets a file's public functions be inlined within it.
    '-fno-semantic-interposition',
  ),
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

m_dep = cc.find_library('m', required: false)
glib_dep = dependency('glib-2.0', version: '>= 2.74')
gio_dep = dependency('gio-2.0')
gsl_dep = dependency('gsl', version: '>= 2.7')
json_dep = dependency('json-glib-1.0', required: get_option('tests'))
matio_dep = dependency('matio', required: get_option('mat'))
if get_option('tests') and not matio_dep.found()
  error('The tests read and write MAT files: add -Dtests=false to build without matio.')
endif
minizip_dep = dependency('minizip')
pangocairo_dep = dependency('pangocairo')
if get_option('gui')
  epoxy_dep = dependency('epoxy')
  gtk_dep = dependency('gtk4', version: '>= 4.8')
  adwaita_dep = dependency('libadwaita-1', version: '>= 1.2')
  sourceview_dep = dependency('gtksourceview-5')
endif

# By this file the programs know that they run from a build folder.
configure_file(output: 'hyarc-uninstalled', configuration: {})

subdir('data')
subdir('models')
if get_option('gui')
  subdir('ui')
endif
subdir('src')
# Reading the list makes Meson configure again when a language is added.
import('fs').read('po/LINGUAS')
subdir('po')
if get_option('gui')
  # All that `./dev run` needs.
  alias_target('programs', hyarc, cli_program, compiled_schemas, translations)
endif
if get_option('tests')
  subdir('tests')
endif
