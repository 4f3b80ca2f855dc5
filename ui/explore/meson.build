explore_resources = gnome.compile_resources('explore-resources', 'explore.gresource.xml', c_name: 'hy_explore')
