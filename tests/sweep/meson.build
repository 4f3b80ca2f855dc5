test('sweep', executable('test-sweep', 'test-sweep.c', dependencies: [support_dep, sweep_dep, model_dep, tsan_dep]),
  suite: ['sweep', 'threads'], kwargs: test_options)
