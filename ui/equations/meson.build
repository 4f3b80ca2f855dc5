equations_resources = gnome.compile_resources('equations-resources', 'equations.gresource.xml',
  c_name: 'hy_equations',
)
