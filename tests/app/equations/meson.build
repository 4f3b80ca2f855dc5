test('equations', executable('test-equations', 'test-equations.c', dependencies: [equations_dep, support_dep]),
     suite: 'equations', kwargs: test_options)

test('equations-view', gui_runner,
     args: executable('test-equations-view', 'test-equations-view.c',
                      dependencies: [window_test_dep, library_leaks_dep]),
     suite: ['equations', 'gui'], kwargs: test_options)
