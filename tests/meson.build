test_env = {
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'app/support/leaks.supp',
}
test_options = {'protocol': 'tap', 'env': test_env, 'timeout': 600}
# For tests that run hyarc-cli.
cli_test_options = test_options + {
  'depends': cli_program,
  'env': test_env + {'HYARC_CLI': cli_program.full_path(), 'G_TEST_SRCDIR': meson.project_source_root()},
}

foreach folder : ['support', 'base', 'expr', 'system', 'syntax', 'eval', 'builtins', 'model', 'arc', 'solve',
                  'hyeq', 'simulink', 'families', 'verify', 'sweep', 'type', 'plot', 'render', 'equations', 'playback', 'automaton', 'view',
                  'cli', 'cases', 'models', 'orbit', 'fuzz']
  subdir(folder)
endforeach
if get_option('gui')
  subdir('app')
endif
subdir('install')
subdir('bench')
