teach_dep = declare_dependency(
  link_with: static_library('teach',
    'hy-box.c', 'hy-box-fence.c', 'hy-equations.c', 'hy-equations-blocks.c', 'hy-equations-matlab.c',
    'hy-equations-view.c', 'hy-formula-view.c', 'hy-lesson-bar.c', 'hy-markdown.c', 'hy-markdown-view.c',
    'hy-math.c', 'hy-math-statements.c', 'hy-math-symbols.c', 'hy-playback-bar.c', 'hy-reference-window.c',
    'hy-scene-painter.c', 'hy-scene-view.c', 'hy-timeline.c',
    dependencies: [document_dep, dependency('md4c')],
  ),
  sources: teach_resources,
  include_directories: '.',
  dependencies: document_dep,
)
