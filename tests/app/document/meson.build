test('file-chooser', gui_runner,
     args: executable('test-file-chooser', 'test-file-chooser.c', dependencies: [document_dep, gui_test_dep]),
     suite: ['document', 'gui'], kwargs: test_options)
