sweep_dep = declare_dependency(include_directories: '.', dependencies: solve_dep)
