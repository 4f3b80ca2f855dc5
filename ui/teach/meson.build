teach_resources = gnome.compile_resources('teach-resources', 'teach.gresource.xml',
  c_name: 'hy_teach',
)
