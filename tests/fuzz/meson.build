fuzz_deps = [hyeq_dep, solve_dep, gsl_dep]
fuzz_checks = static_library('fuzz-checks', 'hy-fuzz.c', dependencies: fuzz_deps)
replay_lib = static_library('fuzz-replay', 'replay.c', dependencies: fuzz_deps)

foreach name : ['model', 'hyeq', 'simulink', 'csv', 'solve']
  program = executable('fuzz-' + name, 'fuzz-@0@.c'.format(name),
    link_with: [fuzz_checks] + (get_option('fuzz') ? [] : [replay_lib]),
    link_args: get_option('fuzz') ? ['-fsanitize=fuzzer'] : [],
    dependencies: fuzz_deps,
  )
  if not get_option('fuzz')
    test(name, program, args: meson.current_source_dir() / 'inputs' / name, suite: 'fuzz', kwargs: test_options)
  endif
endforeach
