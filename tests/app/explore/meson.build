plot_fixture_dep = declare_dependency(
  link_with: static_library('plot-fixture', 'plot-fixture.c', dependencies: [explore_dep, gui_test_dep, support_dep]),
  include_directories: '.',
  dependencies: [gui_test_dep, support_dep],
)

foreach name : ['plot-area', 'plot-view', 'gestures', 'choices', 'layers', 'exports', 'pictures', 'picture-page', 'explore-limits']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [explore_dep, plot_fixture_dep])
  test(name, gui_runner, args: program, suite: ['explore', 'gui'], kwargs: test_options)
  if name == 'plot-view'
    foreach renderer : ['cairo', 'gl']
      test('plot-view-at-scale-2-with-' + renderer, find_program('env'),
           args: ['GDK_SCALE=2', 'HYARC_SCREEN=2100x1300', 'GSK_RENDERER=' + renderer, gui_runner.full_path(), program,
                  '-p', '/plot-view/scale'],
           suite: ['explore', 'gui'], kwargs: test_options)
    endforeach
  elif name == 'plot-area'
    # A current GTK needs 3.3 and falls back on OpenGL ES, where over GLX it washes out the whole window.
    test('opengl-3.2', find_program('env'),
         args: ['MESA_GL_VERSION_OVERRIDE=3.2', 'MESA_GLSL_VERSION_OVERRIDE=150', 'GDK_DISABLE=glx',
                gui_runner.full_path(), program, '-p', '/plot-area/opengl'],
         suite: ['explore', 'gui'], kwargs: test_options)
  endif
endforeach
