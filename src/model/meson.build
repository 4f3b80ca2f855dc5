model_dep = declare_dependency(
  link_with: static_library('model',
    'hy-anchor-lines.c', 'hy-anchors.c', 'hy-fingerprint.c', 'hy-stored-settings.c',
    'hy-assertions.c', 'hy-bundled.c', 'hy-change.c', 'hy-compile.c', 'hy-compile-blocks.c',
    'hy-compile-variables.c', 'hy-compiler.c', 'hy-edits.c', 'hy-lesson.c', 'hy-model.c',
    'hy-named-slips.c', 'hy-rates.c', 'hy-live-values.c', 'hy-measures.c', 'hy-use-line.c',
    'hy-scene.c', 'hy-scene-compile.c', 'hy-slips.c', 'hy-typed.c', 'hy-view-setup.c', 'hy-write-back.c',
    'hy-write-values.c', 'hy-write-view.c', models_resource,
    include_directories: '../../models',
    dependencies: [base_dep, eval_dep, gio_dep, m_dep, syntax_dep, system_dep],
  ),
  dependencies: [gio_dep, syntax_dep, system_dep],
)
