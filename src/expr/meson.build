expr_dep = declare_dependency(include_directories: '.', dependencies: [glib_dep, m_dep])
