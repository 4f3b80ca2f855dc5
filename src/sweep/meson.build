sweep_lib = static_library('hy-sweep', 'hy-sweep.c', 'hy-sweep-csv.c', 'hy-sweep-plan.c', dependencies: orbit_dep)
sweep_dep = declare_dependency(link_with: sweep_lib, dependencies: orbit_dep)
