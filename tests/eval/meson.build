test('eval',
  executable('test-eval', 'test-eval.c', dependencies: [eval_dep, support_dep]),
  suite: 'eval', kwargs: test_options,
)
