test('file-chooser', gui_runner,
     args: executable('test-file-chooser', 'test-file-chooser.c', dependencies: [document_dep, gui_test_dep]),
     suite: ['document', 'gui'], kwargs: test_options)

test_models = include_directories('../support')
test('worker',
     executable('test-worker', 'test-worker.c', include_directories: test_models,
                dependencies: [worker_dep, support_dep, tsan_dep]),
     suite: ['document', 'threads'], kwargs: test_options)
test('document',
     executable('test-document', 'test-document.c', dependencies: [document_dep, gui_test_dep, support_dep]),
     suite: 'document', kwargs: test_options)
