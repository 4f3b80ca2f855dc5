render_dep = declare_dependency(include_directories: '.', dependencies: [plot_dep, pangocairo_dep])
if get_option('gui')
  render_gl_dep = declare_dependency(include_directories: '.', dependencies: [render_dep, epoxy_dep])
endif
