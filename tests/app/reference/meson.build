test('markdown', executable('test-markdown', 'test-markdown.c', dependencies: [reference_dep, support_dep]),
     suite: 'reference', kwargs: test_options)

test('reference-window', gui_runner,
     args: executable('test-reference-window', 'test-reference-window.c',
                      dependencies: [window_test_dep, library_leaks_dep]),
     suite: ['reference', 'gui'], kwargs: test_options)
