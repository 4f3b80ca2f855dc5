library_leaks_dep = declare_dependency(sources: files('library-leaks.c'), dependencies: sourceview_dep)
editor_test_deps = [window_test_dep, editor_dep]
editor_test_lib = static_library('test-editor', 'hy-test-editor.c', dependencies: editor_test_deps)

foreach name : ['editing', 'saving', 'drafts', 'long-lines', 'own-files', 'workspace', 'saved-views']
  program = executable('test-' + name, 'test-@0@.c'.format(name), link_with: editor_test_lib,
                       dependencies: [editor_test_deps, library_leaks_dep])
  test(name, gui_runner, args: program, suite: ['editor', 'gui'], kwargs: cli_test_options)
endforeach
