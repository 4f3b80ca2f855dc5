foreach name : ['blocks', 'files', 'hybrid-blocks', 'workspace']
  test('simulink-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'hy-test-diagram.c', '../hyeq/hy-test-hyeq.c',
      include_directories: '../hyeq',
      dependencies: [base_dep, hyeq_dep, minizip_dep, solve_dep, support_dep],
    ),
    suite: 'simulink', kwargs: test_options,
  )
endforeach
