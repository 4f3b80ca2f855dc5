foreach name : ['equations', 'markdown', 'timeline']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [teach_dep, support_dep]),
       suite: 'teach', kwargs: test_options)
endforeach

test('teaching', gui_runner,
     args: executable('test-teaching', 'test-teaching.c',
                      dependencies: [window_test_dep, teach_dep, library_leaks_dep]),
     suite: ['teach', 'gui'], kwargs: test_options)
