equations_core_lib = static_library('hy-equations',
  'hy-build.c', 'hy-equations.c', 'hy-fold.c', 'hy-math.c', 'hy-math-statements.c', 'hy-math-symbols.c',
  'hy-page.c', 'hy-page-blocks.c', 'hy-page-matlab.c', 'hy-term.c',
  dependencies: [hyeq_dep, render_dep],
)
equations_core_dep = declare_dependency(link_with: equations_core_lib, dependencies: [hyeq_dep, render_dep])
