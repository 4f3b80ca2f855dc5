# docs/solver.md explains the parts. Only hy-solver.h is for other folders.
solve_deps = [system_dep, arc_dep, gio_dep, gsl_dep]
# This only lets `omp simd` mark loops for vector instructions; it starts no threads.
solve_args = cc.get_supported_arguments('-fopenmp-simd', '-fno-trapping-math')
solve_lib = static_library('hy-solve',
  'plan/hy-vector-field.c', 'plan/hy-mass.c', 'plan/hy-lowering.c', 'plan/hy-surface.c', 'plan/hy-plan.c',
  'plan/hy-regime.c', 'plan/hy-jacobian.c', 'plan/hy-comparison.c', 'plan/hy-elimination.c', 'plan/hy-slide.c',
  'plan/hy-shares.c', 'plan/hy-cone.c', 'plan/hy-copies.c', 'plan/hy-bends.c', 'plan/hy-projection.c',
  'plan/hy-timetables.c', 'loop/hy-schedule.c',
  'plan/hy-recurrences.c', 'plan/hy-affine.c', 'plan/hy-means.c',
  'step/hy-step.c', 'step/hy-stepper.c', 'step/hy-method-choice.c', 'step/hy-gsl.c', 'step/hy-radau.c',
  'step/hy-radau-tableau.c', 'step/hy-band.c', 'step/hy-breakdown.c', 'step/hy-tolerance.c', 'step/hy-euler.c',
  'step/hy-pulses.c', 'step/hy-growth.c', 'step/hy-spectrum.c', 'step/hy-branch.c',
  'step/hy-expansion.c', 'step/hy-taylor.c',
  'event/hy-point.c', 'event/hy-snap.c', 'event/hy-departure.c', 'event/hy-switch.c', 'event/hy-watch.c',
  'event/hy-crossing.c', 'event/hy-direction.c', 'event/hy-arrival.c', 'event/hy-chatter.c', 'event/hy-touch.c',
  'event/hy-neighbourhood.c',
  'zeno/hy-series.c', 'zeno/hy-pattern.c', 'zeno/hy-forecast.c', 'zeno/hy-zeno.c',
  'loop/hy-status.c', 'loop/hy-flow.c', 'loop/hy-jump.c', 'loop/hy-solver.c', 'loop/hy-clocks.c',
  'loop/hy-stops.c', 'loop/hy-stay.c', 'loop/hy-measures.c', 'loop/hy-singular.c',
  'observe/hy-sampling.c', 'observe/hy-narrowing.c', 'observe/hy-output-steps.c', 'observe/hy-recorder.c',
  'observe/hy-step-samples.c', 'observe/hy-audit.c', 'observe/hy-trace.c',
  'vary/hy-linearisation.c', 'vary/hy-transport.c', 'vary/hy-varier.c',
  c_args: solve_args,
  dependencies: solve_deps,
)
solve_dep = declare_dependency(link_with: solve_lib, dependencies: solve_deps)
solve_parts_dep = declare_dependency(compile_args: solve_args, dependencies: solve_dep)
