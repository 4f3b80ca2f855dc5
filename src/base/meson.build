way_to_prefix = '.'
foreach step : get_option('bindir').split('/')
  way_to_prefix = way_to_prefix / '..'
endforeach
base_args = [
  '-DHY_VERSION="@0@"'.format(meson.project_version()),
  '-DHY_PROGRAM_FOLDER="@0@"'.format(get_option('prefix') / get_option('bindir')),
  '-DHY_WAY_TO_PREFIX="@0@"'.format(way_to_prefix),
  '-DHY_LOCALE_FOLDER="@0@"'.format(get_option('localedir')),
]
base_deps = [headers_dep, glib_dep, gio_dep, m_dep, matio_dep]

configure_file(output: 'hy-features.h', configuration: {'HY_HAS_MATIO': matio_dep.found().to_int()})

base_lib = static_library('hy-base',
  'hy-json.c', 'hy-matio.c', 'hy-number.c', 'hy-output.c', 'hy-program.c', 'hy-suggest.c', 'hy-text.c',
  c_args: base_args,
  dependencies: base_deps,
)
base_dep = declare_dependency(link_with: base_lib, dependencies: base_deps)
