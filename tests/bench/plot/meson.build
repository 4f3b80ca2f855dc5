if get_option('gui')
  bench_plot = executable('bench-plot', 'bench-plot.c', dependencies: [offscreen_dep, sample_arcs_dep])
  benchmark('plot', bench_plot, timeout: 600)
endif
