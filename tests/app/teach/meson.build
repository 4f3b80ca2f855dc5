test('timeline', executable('test-timeline', 'test-timeline.c', dependencies: [teach_dep, support_dep]),
     suite: 'teach', kwargs: test_options)

test('teaching', gui_runner,
     args: executable('test-teaching', 'test-teaching.c',
                      dependencies: [window_test_dep, library_leaks_dep]),
     suite: ['teach', 'gui'], kwargs: test_options)
