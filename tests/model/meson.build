foreach name : ['language', 'left-division', 'model', 'scene', 'typed', 'write-back']
  test('model-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'hy-test-model.c',
               c_args: '-DSOURCE_FOLDER="@0@"'.format(meson.project_source_root()),
               dependencies: [support_dep, model_dep, solve_dep]),
    suite: 'model', kwargs: test_options)
endforeach
