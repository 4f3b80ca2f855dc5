sweeps_resources = gnome.compile_resources('sweeps-resources', 'sweeps.gresource.xml', c_name: 'hy_sweeps')
