test('teaching', gui_runner,
     args: executable('test-teaching', 'test-teaching.c',
                      dependencies: [window_test_dep, library_leaks_dep]),
     suite: ['teach', 'gui'], kwargs: test_options)
