test('builtins',
  executable('test-builtins', 'test-builtins.c',
    c_args: '-DSOURCE_FOLDER="@0@"'.format(meson.current_source_dir()),
    dependencies: [eval_dep, support_dep],
  ),
  suite: 'builtins', kwargs: test_options,
)
