headers_dep = declare_dependency(include_directories: '.')
custom_target('layers', output: 'layers-checked', command: [find_program('check-layers.py'), '@OUTPUT@'],
              build_by_default: true, build_always_stale: true)

# Each folder is a static library.
foreach folder : ['base', 'expr', 'system', 'syntax', 'eval', 'model', 'arc', 'simulink', 'hyeq', 'solve', 'verify', 'orbit',
                  'sweep',
                  'type', 'plot', 'render', 'equations', 'playback', 'automaton', 'view', 'cli']
  subdir(folder)
endforeach
if get_option('gui')
  subdir('app')
endif
