reference_dep = declare_dependency(
  link_with: static_library('reference',
    'hy-manual.c', 'hy-markdown.c', 'hy-markdown-view.c', 'hy-reference-window.c',
    dependencies: [widgets_dep, dependency('md4c')],
  ),
  sources: reference_resources,
  dependencies: widgets_dep,
)
