foreach name : ['classes', 'load', 'looks', 'programs', 'saved-settings', 'scripts', 'tables', 'toolbox']
  test('hyeq-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'hy-test-hyeq.c',
      c_args: '-DSOURCE_FOLDER="@0@"'.format(meson.current_source_dir()),
      include_directories: '../solve', link_with: solving_lib,
      dependencies: [base_dep, hyeq_dep, solve_dep, matio_dep.partial_dependency(compile_args: true), support_dep],
    ),
    suite: 'hyeq', kwargs: test_options,
  )
endforeach
