foreach name : ['diagnostic', 'expression', 'limits', 'matlab']
  test('syntax-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'hy-print-tree.c',
               dependencies: [support_dep, syntax_dep]),
    suite: 'syntax', kwargs: test_options)
endforeach
