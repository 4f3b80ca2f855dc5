solving_deps = [model_dep, solve_dep, support_dep]
solving_lib = static_library('hy-solving', 'hy-solving.c', dependencies: solving_deps)
foreach name : ['boundaries', 'properties', 'methods', 'samples', 'endings', 'sliding', 'zeno', 'set-up']
  test('solve-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: solving_lib, dependencies: solving_deps),
    suite: 'solve', kwargs: test_options)
endforeach
