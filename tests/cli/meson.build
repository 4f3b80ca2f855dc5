cli_fixture_lib = static_library('cli-fixture', 'hy-cli-fixture.c', dependencies: support_dep)
foreach name : ['run', 'figure', 'select', 'option-table', 'reading-results', 'usage', 'manual', 'failures',
                'sweep-command', 'orbit-command', 'modelling', 'handout',
                'run-limits', 'plot-limits', 'plot-plane', 'limits']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: cli_fixture_lib,
      dependencies: [support_dep, system_dep]),
    priority: name == 'limits' ? 10 : 0, # the longest starts first
    suite: 'cli', kwargs: cli_test_options)
endforeach
