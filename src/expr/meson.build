expr_deps = [headers_dep, glib_dep, gsl_dep, m_dep]
expr_lib = static_library('hy-expr',
  'hy-bounds.c', 'hy-derivative.c', 'hy-fault.c', 'hy-formula.c', 'hy-graph.c', 'hy-graph-fold.c', 'hy-linear.c',
  'hy-machine.c', 'hy-op.c', 'hy-shortening.c', 'hy-stretches.c', 'hy-table.c', 'hy-walk.c', 'hy-watchdog.c',
  dependencies: expr_deps,
)
expr_dep = declare_dependency(link_with: expr_lib, dependencies: expr_deps)
