reference_resources = gnome.compile_resources('reference-resources', 'reference.gresource.xml',
  c_name: 'hy_reference',
  source_dir: ['.', '../../docs'],
)
