solve_dep = declare_dependency(include_directories: '.', dependencies: [system_dep, arc_dep])
