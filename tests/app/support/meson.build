# A window test is test(NAME, gui_runner, args: [PROGRAM], suite: [FOLDER, 'gui'], kwargs: test_options).
gui_runner = find_program('run-headless')

x11_deps = [dependency('gtk4-x11', required: false, disabler: true),
            dependency('cairo-xlib', required: false, disabler: true)]
gui_test_dep = declare_dependency(
  link_with: static_library('test-gui', 'hy-test-gui.c', 'hy-test-input.c', 'hy-test-leaks.c', 'hy-test-x11.c',
                            dependencies: [adwaita_dep, x11_deps]),
  include_directories: '.',
  dependencies: [adwaita_dep, x11_deps],
)

window_test_dep = declare_dependency(
  link_with: static_library('test-window', 'hy-test-window.c', dependencies: [gui_test_dep, window_dep]),
  dependencies: [gui_test_dep, window_dep, support_dep],
)
