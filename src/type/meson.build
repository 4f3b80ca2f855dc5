type_lib = static_library('hy-type',
  'hy-box.c', 'hy-commands.c', 'hy-font.c', 'hy-label.c', 'hy-latex.c', 'hy-layout.c', 'hy-notation.c',
  'hy-plain.c', 'hy-prose.c', 'hy-signs.c', 'hy-type.c',
  dependencies: [base_dep, pangocairo_dep],
)
type_dep = declare_dependency(link_with: type_lib, dependencies: [base_dep, pangocairo_dep])
