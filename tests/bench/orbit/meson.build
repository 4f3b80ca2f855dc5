benchmark('orbit', executable('bench-orbit', 'bench-orbit.c', dependencies: [model_dep, orbit_dep]))
