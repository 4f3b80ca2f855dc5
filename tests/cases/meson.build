cases_program = executable('test-cases', 'test-cases.c', 'hy-case-output.c', dependencies: [support_dep, json_dep])
foreach group : ['arcs', 'core', 'errors', 'events', 'field', 'hard', 'options', 'speed', 'zeno']
  test(group, cases_program, args: meson.current_source_dir() / group, suite: 'cases', kwargs: cli_test_options)
endforeach
