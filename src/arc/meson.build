arc_lib = static_library('hy-arc', 'hy-arc.c', dependencies: base_dep)
arc_dep = declare_dependency(include_directories: '.', link_with: arc_lib, dependencies: base_dep)
