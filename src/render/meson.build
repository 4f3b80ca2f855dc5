render_lib = static_library('hy-render',
  'hy-cairo.c', 'hy-export.c', 'hy-pdf.c', 'hy-shapes.c', 'hy-svg.c', 'hy-tikz.c', 'hy-typesetter.c',
  dependencies: [plot_dep, pangocairo_dep],
)
render_dep = declare_dependency(link_with: render_lib,
  dependencies: [plot_dep, pangocairo_dep],
)

# Apart, so that hyarc-cli does not link OpenGL.
if get_option('gui')
  render_gl_lib = static_library('hy-render-gl',
    'hy-gl.c', 'hy-gl-atlas.c', 'hy-gl-programs.c', 'hy-mesh.c',
    dependencies: [render_dep, epoxy_dep],
  )
  render_gl_dep = declare_dependency(link_with: render_gl_lib, dependencies: [render_dep, epoxy_dep])
endif
