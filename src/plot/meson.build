plot_dep = declare_dependency(include_directories: '.', dependencies: [arc_dep])
