base_dep = declare_dependency(include_directories: '.', dependencies: [glib_dep, gio_dep, m_dep])
