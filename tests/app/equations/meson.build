test('equations-view', gui_runner,
     args: executable('test-equations-view', 'test-equations-view.c',
                      dependencies: [window_test_dep, library_leaks_dep]),
     suite: ['equations', 'gui'], kwargs: test_options)
