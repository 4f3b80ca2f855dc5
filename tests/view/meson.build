test('view', executable('test-view', 'test-view.c', dependencies: [support_dep, view_dep]),
     suite: 'view', kwargs: cli_test_options)
