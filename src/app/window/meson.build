window_deps = [document_dep, widgets_dep, explore_dep, editor_dep, equations_dep, reference_dep, teach_dep,
               sweeps_dep, render_dep, epoxy_dep]
window_lib = static_library('window',
  'hy-application.c',
  'hy-array-row.c',
  'hy-field.c',
  'hy-model-picker.c',
  'hy-option-row.c',
  'hy-place.c',
  'hy-preferences.c',
  'hy-script-panel.c',
  'hy-shortcuts.c',
  'hy-side-panel.c',
  'hy-slider-range.c',
  'hy-slots.c',
  'hy-summary-bar.c',
  'hy-summary-details.c',
  'hy-thumbnail-job.c',
  'hy-value-list.c',
  'hy-value-row.c',
  'hy-window.c',
  'hy-window-actions.c',
  'hy-window-layout.c',
  'hy-window-open.c',
  c_args: [
    '-DHY_APP_ID="@0@"'.format(app_id),
    '-DHY_SCHEMA_FOLDER="@0@"'.format(get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas'),
  ],
  dependencies: window_deps,
)
window_dep = declare_dependency(link_with: window_lib, sources: window_resources, include_directories: '.',
                                dependencies: window_deps)

hyarc = executable('hyarc', 'main.c', dependencies: window_dep, install: true, win_subsystem: 'windows')
