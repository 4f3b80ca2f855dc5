widgets_dep = declare_dependency(
  link_with: static_library('widgets', 'hy-button-row.c', 'hy-context-menu.c', 'hy-failure-dialog.c', 'hy-file-chooser.c', 'hy-focus.c', 'hy-gl-readback.c', 'hy-toast.c',
                            'hy-math-label.c', 'hy-widgets.c', dependencies: [adwaita_dep, epoxy_dep, plot_dep]),
  dependencies: [headers_dep, adwaita_dep, type_dep],
)
