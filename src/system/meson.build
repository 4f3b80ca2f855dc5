system_deps = [base_dep, expr_dep]
system_lib = static_library('hy-system', 'hy-defaults.c', 'hy-options.c', 'hy-settings.c', 'hy-system.c',
  dependencies: system_deps,
)
system_dep = declare_dependency(link_with: system_lib, dependencies: system_deps)
