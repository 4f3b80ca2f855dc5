toolbox_resource = gnome.compile_resources('toolbox-resource', 'toolbox/toolbox.gresource.xml',
  source_dir: ['toolbox', '../simulink'],
  c_name: 'hy_toolbox',
)

hyeq_dep = declare_dependency(
  link_with: static_library('hyeq',
    'hy-assemble.c', 'hy-call-options.c', 'hy-candidates.c', 'hy-housekeeping.c', 'hy-entry.c', 'hy-extraction.c',
    'hy-files.c', 'hy-ignored.c', 'hy-load.c', 'hy-maps.c', 'hy-mat-read.c',
    'hy-matlab.c', 'hy-open.c', 'hy-search.c', 'hy-quotations.c',
    'hy-class-support.c', 'hy-noise.c', 'hy-odeset.c', 'hy-plots.c', 'hy-resized.c', 'hy-state-names.c',
    'hy-session.c', 'hy-sim.c', 'hy-toolbox.c', toolbox_resource,
    dependencies: [arc_dep, base_dep, eval_dep, gsl_dep, m_dep, matio_dep.partial_dependency(compile_args: true), model_dep,
                   simulink_dep],
  ),
  dependencies: [model_dep],
)
