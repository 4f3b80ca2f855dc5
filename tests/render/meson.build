pixels_lib = static_library('hy-pixels', 'hy-pixels.c', dependencies: render_dep)
foreach name : ['export', 'tikz']
  program = executable('test-' + name, 'test-@0@.c'.format(name), link_with: pixels_lib,
    dependencies: [render_dep, sample_arcs_dep],
  )
  test(name, program, suite: 'render', kwargs: test_options)
endforeach

if get_option('gui')
  offscreen_lib = static_library('hy-offscreen', 'hy-offscreen.c', dependencies: render_gl_dep)
  offscreen_dep = declare_dependency(include_directories: '.', link_with: offscreen_lib, dependencies: render_gl_dep)
  test('gl',
    executable('test-gl', 'test-gl.c', link_with: pixels_lib, dependencies: [offscreen_dep, sample_arcs_dep]),
    suite: 'render', kwargs: test_options,
  )
endif
