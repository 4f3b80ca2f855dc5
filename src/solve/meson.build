solve_deps = [system_dep, arc_dep, gio_dep, gsl_dep]
solve_lib = static_library('hy-solve',
  # A system made ready for solving
  'hy-vector-field.c', 'hy-mass.c', 'hy-lowering.c', 'hy-surface.c', 'hy-plan.c', 'hy-regime.c',
  'hy-jacobian.c', 'hy-comparison.c', 'hy-equations.c', 'hy-slide.c', 'hy-shares.c',
  # Steps
  'hy-step.c', 'hy-stepper.c', 'hy-choice.c', 'hy-gsl.c', 'hy-radau.c', 'hy-radau-tableau.c', 'hy-band.c',
  'hy-breakdown.c',
  # Boundaries
  'hy-point.c', 'hy-snap.c', 'hy-departure.c', 'hy-switch.c', 'hy-watch.c', 'hy-crossing.c', 'hy-graze.c',
  # Zeno
  'hy-series.c', 'hy-pattern.c', 'hy-forecast.c', 'hy-zeno.c',
  # The hybrid loop
  'hy-control.c', 'hy-density.c', 'hy-recorder.c', 'hy-flow.c', 'hy-jump.c', 'hy-solver.c',
  # This only lets `omp simd` mark loops for vector instructions; it starts no threads.
  c_args: cc.get_supported_arguments('-fopenmp-simd', '-fno-trapping-math'),
  dependencies: solve_deps,
)
solve_dep = declare_dependency(link_with: solve_lib, include_directories: '.', dependencies: solve_deps)
