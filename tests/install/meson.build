test('install', find_program('test-install'),
  args: [meson.project_build_root(), get_option('prefix'), get_option('gui') ? ['gui'] : []],
  depends: get_option('gui') ? [cli_program, hyarc, translations, desktop_files] : cli_program,
  suite: 'install', kwargs: test_options,
)
