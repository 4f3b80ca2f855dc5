teach_dep = declare_dependency(
  link_with: static_library('teach',
    'hy-lesson-bar.c', 'hy-playback-bar.c', 'hy-scene-view.c', 'hy-step-text.c',
    dependencies: explore_dep,
  ),
  sources: teach_resources,
  dependencies: explore_dep,
)
