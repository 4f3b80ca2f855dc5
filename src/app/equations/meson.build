equations_dep = declare_dependency(
  link_with: static_library('equations',
    'hy-box.c', 'hy-box-fence.c', 'hy-equations.c', 'hy-equations-blocks.c', 'hy-equations-matlab.c',
    'hy-equations-view.c', 'hy-formula-view.c', 'hy-math.c', 'hy-math-statements.c', 'hy-math-symbols.c',
    dependencies: [document_dep, widgets_dep],
  ),
  sources: equations_resources,
  dependencies: [document_dep, widgets_dep],
)
