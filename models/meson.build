model_names = [
  'ball-at-rest',
  'ball-on-stairs',
  'billiard',
  'boost-converter',
  'bouncing-ball',
  'buck-converter',
  'compass-gait',
  'drug-dosing',
  'dry-friction',
  'event-triggered',
  'fireflies',
  'impact-oscillator',
  'lesson-automata',
  'lesson-dwell-time',
  'lesson-hybrid-time',
  'lesson-limit-cycles',
  'lesson-lyapunov',
  'lesson-priority',
  'lesson-zeno',
  'mirrored-ball',
  'naive-guard',
  'newtons-cradle',
  'packet-loss',
  'pendulum-wall',
  'priority',
  'rimless-wheel',
  'sample-and-hold',
  'shaking-table',
  'simplest-walker',
  'sliding-relay',
  'spiking-neuron',
  'switched-unstable',
  'thermostat',
  'two-tanks',
  'vehicle-on-track',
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
