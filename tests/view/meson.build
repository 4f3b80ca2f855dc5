test('view', executable('test-view', 'test-view.c', dependencies: [support_dep, view_dep]),
     suite: 'view', kwargs: cli_test_options)

test('state-space', executable('test-state-space', 'test-state-space.c', dependencies: [view_dep, sample_arcs_dep]),
  suite: 'view', kwargs: test_options,
)

test('orbit-views', executable('test-orbit-views', 'test-orbit-views.c', dependencies: [support_dep, view_dep]),
  suite: 'view', kwargs: test_options,
)

test('lesson-steps', executable('test-lesson-steps', 'test-lesson-steps.c', dependencies: [view_dep, sample_arcs_dep]),
  suite: 'view', kwargs: test_options,
)
