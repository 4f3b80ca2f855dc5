foreach name : ['file-chooser', 'math-label']
  test(name, gui_runner,
       args: executable('test-' + name, 'test-' + name + '.c', dependencies: [widgets_dep, gui_test_dep]),
       suite: ['widgets', 'gui'], kwargs: test_options)
endforeach
