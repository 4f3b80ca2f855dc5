view_deps = [equations_core_dep, playback_dep, verify_dep, sweep_dep]
view_lib = static_library('hy-view',
  'hy-slicing.c',
  'hy-solution.c',
  'hy-state-plane.c',
  dependencies: view_deps,
)
view_dep = declare_dependency(link_with: view_lib, dependencies: view_deps)
