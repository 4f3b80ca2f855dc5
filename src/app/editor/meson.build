editor_dep = declare_dependency(
  link_with: static_library('editor',
    'hy-buffer-edits.c', 'hy-completion.c', 'hy-draft.c', 'hy-draft-keeper.c',
    'hy-edited-file.c', 'hy-editor.c', 'hy-editor-pane.c', 'hy-find-bar.c',
    'hy-indenter.c', 'hy-line-guard.c', 'hy-model-file.c', 'hy-source-page.c', 'hy-source-view.c',
    'hy-open-files.c', 'hy-saver.c', 'hy-templates.c',
    dependencies: [document_dep, widgets_dep, eval_dep, sourceview_dep],
  ),
  sources: editor_resources,
  dependencies: [document_dep, widgets_dep, sourceview_dep],
)
