test_models = include_directories('../support')
test('job',
     executable('test-job', 'test-job.c', include_directories: test_models,
                dependencies: [document_dep, support_dep, tsan_dep]),
     suite: ['document', 'threads'], kwargs: test_options)
test('document',
     executable('test-document', 'test-document.c', dependencies: [document_dep, gui_test_dep, support_dep]),
     suite: 'document', kwargs: test_options)
