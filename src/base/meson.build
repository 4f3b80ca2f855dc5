base_args = [
  '-DHY_VERSION="@0@"'.format(meson.project_version()),
  '-DHY_LOCALE_FOLDER="@0@"'.format(get_option('prefix') / get_option('localedir')),
]
base_deps = [headers_dep, glib_dep, gio_dep, m_dep]

# matio is loaded on demand where its soname can be found, and linked elsewhere.
matio_soname = ''
objdump = find_program('objdump', required: false)
if objdump.found()
  matio_path = matio_dep.get_variable(pkgconfig: 'libdir', default_value: '') / 'libmatio.so'
  foreach line : run_command(objdump, '-p', matio_path, check: false).stdout().split('\n')
    if line.strip().startswith('SONAME')
      matio_soname = line.split()[1]
    endif
  endforeach
endif
if matio_soname != ''
  base_args += '-DHY_MATIO_SONAME="@0@"'.format(matio_soname)
  base_deps += [matio_dep.partial_dependency(compile_args: true), dependency('gmodule-no-export-2.0')]
else
  base_deps += matio_dep
endif

base_lib = static_library('hy-base',
  'hy-json.c', 'hy-matio.c', 'hy-number.c', 'hy-output.c', 'hy-program.c', 'hy-suggest.c', 'hy-text.c',
  c_args: base_args,
  dependencies: base_deps,
)
base_dep = declare_dependency(link_with: base_lib, dependencies: base_deps)
