plane_deps = [system_dep, plot_dep]
plane_lib = static_library('hy-plane', 'hy-slicing.c', 'hy-state-plane.c', dependencies: plane_deps)
plane_dep = declare_dependency(link_with: plane_lib, dependencies: plane_deps)
