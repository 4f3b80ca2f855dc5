test('settings', executable('test-settings', 'test-settings.c', dependencies: [system_dep, support_dep]),
  suite: 'system', kwargs: test_options)
