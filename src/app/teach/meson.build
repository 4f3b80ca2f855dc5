teach_dep = declare_dependency(
  link_with: static_library('teach',
    'hy-lesson-bar.c', 'hy-playback-bar.c', 'hy-scene-view.c',
    dependencies: [document_dep, widgets_dep],
  ),
  sources: teach_resources,
  dependencies: [document_dep, widgets_dep],
)
