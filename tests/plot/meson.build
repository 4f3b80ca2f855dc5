sample_arcs_lib = static_library('hy-sample-arcs', 'hy-look.c', 'hy-sample-arcs.c',
  dependencies: [plot_dep, support_dep],
)
sample_arcs_dep = declare_dependency(include_directories: '.', link_with: sample_arcs_lib,
  dependencies: [plot_dep, support_dep],
)

foreach name : ['charts', 'decimation', 'extremes', 'figures', 'gestures', 'hybrid-arc', 'layout-limits', 'theme', 'styles', 'ticks']
  program = executable('test-' + name, 'test-@0@.c'.format(name),
    dependencies: sample_arcs_dep,
  )
  test(name, program, suite: 'plot', kwargs: test_options)
endforeach
