foreach name : ['arc', 'csv', 'summary']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [support_dep, json_dep]),
    suite: 'arc', kwargs: test_options)
endforeach
