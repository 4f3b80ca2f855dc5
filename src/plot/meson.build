plot_lib = static_library('hy-plot',
  'hy-arc-index.c', 'hy-display-list.c', 'hy-geometry.c', 'hy-gestures.c',
  'hy-pick.c', 'hy-plot.c', 'hy-theme.c', 'hy-viewport.c', 'hy-plot-kind.c',
  'parts/hy-arc-plots.c', 'parts/hy-axes.c', 'parts/hy-chart.c',
  'parts/hy-color-key.c', 'parts/hy-cube.c', 'parts/hy-curve.c', 'parts/hy-dots.c', 'parts/hy-doubt.c',
  'parts/hy-density.c', 'parts/hy-fit.c', 'parts/hy-patterns.c', 'parts/hy-frames.c',
  'parts/hy-ink.c', 'parts/hy-jump-ends.c', 'parts/hy-legend.c', 'parts/hy-marks.c',
  'parts/hy-mask.c', 'parts/hy-pen.c', 'parts/hy-plane.c', 'parts/hy-portrait.c', 'parts/hy-rows.c',
  'parts/hy-scale.c', 'parts/hy-sheet.c', 'parts/hy-styles.c', 'parts/hy-survey.c', 'parts/hy-ticks.c',
  'parts/hy-bands.c', 'parts/hy-contours.c', 'parts/hy-rises.c', 'parts/hy-strands.c',
  'parts/hy-shapes.c', 'parts/hy-zeno-limit.c', 'parts/hy-zeno-plot.c',
  dependencies: [arc_dep, type_dep],
)
plot_dep = declare_dependency(link_with: plot_lib, dependencies: [arc_dep, type_dep])
