test('file-chooser', gui_runner,
     args: executable('test-file-chooser', 'test-file-chooser.c', dependencies: [widgets_dep, gui_test_dep]),
     suite: ['widgets', 'gui'], kwargs: test_options)
