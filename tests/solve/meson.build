solving_deps = [model_dep, solve_dep, support_dep]
solving_lib = static_library('hy-solving', 'hy-solving.c', dependencies: solving_deps)
inner_tests = ['step-parts', 'zeno-parts', 'audit']
foreach name : ['boundaries', 'applications', 'properties', 'methods', 'samples', 'endings', 'sliding', 'zeno',
    'set-up', 'chance', 'measures', 'taylor', 'neighbourhood'] + inner_tests
  test('solve-' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: solving_lib,
      dependencies: solving_deps + (name in inner_tests ? [solve_parts_dep] : [])),
    suite: 'solve', kwargs: test_options)
endforeach
