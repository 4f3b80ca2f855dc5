explore_dep = declare_dependency(
  link_with: static_library('explore',
    'hy-arc-page.c', 'hy-axes-popover.c', 'hy-blank-list.c', 'hy-components-popover.c', 'hy-controls.c',
    'hy-data-export.c', 'hy-data-import.c', 'hy-errand.c', 'hy-explorer.c', 'hy-figure-copy.c',
    'hy-figure-dialog.c', 'hy-figure-form.c', 'hy-jump-table.c', 'hy-key-controls.c', 'hy-key-row.c',
    'hy-label-shelf.c', 'hy-live-run.c', 'hy-picture-menu.c', 'hy-picture-page.c', 'hy-plot-area.c',
    'hy-plot-keys.c', 'hy-plot-page.c', 'hy-plot-pointer.c', 'hy-plot-switcher.c', 'hy-plot-view.c',
    'hy-readout.c', 'hy-runs-popover.c', 'hy-save.c', 'hy-status-line.c', 'hy-stored-run.c', 'hy-subject.c',
    'hy-term-entry.c', 'hy-view-keys.c', 'hy-zeno-zoom.c',
    dependencies: [document_dep, widgets_dep, view_dep, render_gl_dep],
  ),
  sources: explore_resources,
  dependencies: [document_dep, widgets_dep, view_dep, render_gl_dep],
)
