family_deps = [solving_deps, gsl_dep, declare_dependency(link_with: solving_lib, include_directories: '../solve')]
family_lib = static_library('hy-family', 'hy-family.c', dependencies: family_deps)
foreach name : ['stiff', 'algebraic', 'boundaries', 'growth', 'guards', 'pulses', 'scales', 'sliding', 'zeno', 'priority', 'methods']
  test('families-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: family_lib, dependencies: family_deps),
    suite: 'families', kwargs: test_options)
endforeach
