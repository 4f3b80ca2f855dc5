foreach name : ['label', 'latex', 'layout', 'prose']
  test('type-' + name, executable('test-' + name, 'test-' + name + '.c', dependencies: [type_dep, support_dep]),
       suite: 'type', kwargs: test_options)
endforeach
