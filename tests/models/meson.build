test_models_deps = [model_dep, solve_dep, support_dep, gsl_dep]
test_models_lib = static_library('hy-test-models', 'hy-bundled-runs.c', dependencies: test_models_deps)

foreach name : ['library', 'mechanics', 'systems', 'lessons']
  test('models-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      c_args: '-DDOCS_FOLDER="@0@"'.format(meson.project_source_root() / 'docs'),
      link_with: test_models_lib, dependencies: test_models_deps,
    ),
    suite: 'models', kwargs: test_options,
  )
endforeach
