test('slider-range', executable('test-slider-range', 'test-slider-range.c', dependencies: window_dep),
     suite: 'window', kwargs: test_options)

foreach name : ['main-job', 'first-sight', 'presentation', 'summary-bar', 'orbit-pages', 'values', 'window',
                'hyeq-files', 'monkey']
  program = executable('test-' + name, 'test-@0@.c'.format(name),
                       dependencies: [window_test_dep, library_leaks_dep])
  test(name, gui_runner, args: program, suite: ['window', 'gui'], kwargs: test_options)
  if name == 'main-job'
    test('decimal-comma', gui_runner, args: ['--locale', 'de_DE', program], suite: ['window', 'gui'],
         kwargs: test_options)
  endif
endforeach

test('diagrams', gui_runner, suite: ['window', 'gui'], kwargs: test_options,
     args: executable('test-diagrams', 'test-diagrams.c',
                      dependencies: [window_test_dep, library_leaks_dep, test_diagram_dep]))

translated = executable('test-translated', 'test-translated.c', dependencies: [window_test_dep, library_leaks_dep])
foreach locale : ['de_DE', 'es_ES']
  test('translated-' + locale, gui_runner, args: ['--locale', locale, translated],
       depends: [translations, compiled_schemas],
       suite: ['window', 'gui'], kwargs: test_options)
endforeach

test('program', gui_runner,
     args: [executable('test-program', 'test-program.c', dependencies: [gui_test_dep, support_dep]), hyarc],
     depends: compiled_schemas, suite: ['window', 'gui'], kwargs: test_options)

test('icons', gui_runner, args: executable('test-icons', 'test-icons.c', window_resources, dependencies: gui_test_dep),
     suite: ['window', 'gui'],
     kwargs: test_options + {'env': test_env + {'G_TEST_SRCDIR': meson.project_source_root()}})
