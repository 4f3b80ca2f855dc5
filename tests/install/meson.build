test('install', find_program('test-install'),
  args: [meson.project_build_root(), get_option('prefix'), get_option('gui') ? ['gui'] : []],
  depends: [cli_program, translations] + (get_option('gui') ? [hyarc, desktop_files] : []),
  suite: 'install', kwargs: test_options,
)
