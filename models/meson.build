model_names = [
  'bouncing-ball',
]

model_entries = ''
foreach name : model_names
  model_entries += '<file>@0@.hyarc</file>'.format(name)
endforeach

models_resource = gnome.compile_resources('hy-models-resource',
  configure_file(input: 'models.gresource.xml.in', output: 'models.gresource.xml',
                 configuration: {'ENTRIES': model_entries}),
  c_name: 'hy_models',
)
