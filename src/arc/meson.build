arc_dep = declare_dependency(include_directories: '.', dependencies: [base_dep])
