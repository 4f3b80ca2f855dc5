test_diagram_deps = [base_dep, hyeq_dep, minizip_dep, solve_dep, support_dep]
test_diagram_dep = declare_dependency(
  link_with: static_library('test-diagram', 'hy-test-diagram.c', '../hyeq/hy-test-hyeq.c',
                            include_directories: '../hyeq', dependencies: test_diagram_deps),
  include_directories: ['.', '../hyeq'],
  dependencies: test_diagram_deps,
)

foreach name : ['blocks', 'files', 'hybrid-blocks', 'workspace']
  test('simulink-' + name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_diagram_dep),
       suite: 'simulink', kwargs: test_options)
endforeach
