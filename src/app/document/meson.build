document_dep = declare_dependency(
  link_with: static_library('document', 'hy-file-chooser.c', dependencies: adwaita_dep),
  include_directories: '.',
  dependencies: adwaita_dep,
)
