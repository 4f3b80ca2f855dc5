foreach name : ['graph', 'linear', 'operations', 'watchdog']
  test('expr-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: [expr_dep, support_dep]),
    suite: 'expr', kwargs: test_options)
endforeach
