sweeps_dep = declare_dependency(
  link_with: static_library('sweeps',
    'hy-orbit-form.c', 'hy-orbit-page.c', 'hy-range-row.c', 'hy-sweep-form.c', 'hy-sweep-view.c',
    dependencies: [explore_dep, sweep_dep],
  ),
  sources: sweeps_resources,
  dependencies: [explore_dep, sweep_dep],
)
