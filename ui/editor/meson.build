editor_resources = gnome.compile_resources('editor-resources', 'editor.gresource.xml',
  c_name: 'hy_editor',
  source_dir: ['.', '../../data'],
)
