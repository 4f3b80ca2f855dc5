test('verify', executable('test-verify', 'test-verify.c', dependencies: [support_dep, verify_dep, model_dep]),
  suite: 'verify', kwargs: test_options)
