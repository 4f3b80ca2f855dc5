# docs/orbits.md explains the method.
orbit_lib = static_library('hy-orbit',
  'hy-orbit.c', 'hy-branch.c', 'hy-branch-text.c', 'hy-lyapunov.c', 'hy-return-map.c',
  'parts/hy-algebra.c', 'parts/hy-corrector.c', 'parts/hy-excuse.c', 'parts/hy-family.c', 'parts/hy-floquet.c',
  'parts/hy-recurrence.c', 'parts/hy-result.c', 'parts/hy-roles.c', 'parts/hy-section.c', 'parts/hy-shooting.c',
  'parts/hy-turns.c',
  dependencies: solve_dep,
)
orbit_dep = declare_dependency(link_with: orbit_lib, dependencies: solve_dep)
