support_lib = static_library('hy-test', 'hy-test.c', dependencies: arc_dep)
support_dep = declare_dependency(include_directories: '.', link_with: support_lib, dependencies: arc_dep)
