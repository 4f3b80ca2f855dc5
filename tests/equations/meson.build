test('equations', executable('test-equations', 'test-equations.c', dependencies: [equations_core_dep, support_dep]),
     suite: 'equations', kwargs: test_options)
