equations_dep = declare_dependency(
  link_with: static_library('equations', 'hy-equations-menu.c', 'hy-equations-view.c', 'hy-formula-view.c',
                            dependencies: [document_dep, widgets_dep, equations_core_dep]),
  sources: equations_resources,
  dependencies: [document_dep, widgets_dep, equations_core_dep],
)
