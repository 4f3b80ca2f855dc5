# Each folder is a static library that sees only the headers of the folders it depends on.
foreach folder : ['base', 'expr', 'system', 'syntax', 'eval', 'model', 'arc', 'hyeq', 'solve', 'verify', 'sweep',
                  'plot', 'plane', 'render', 'cli']
  subdir(folder)
endforeach
if get_option('gui')
  subdir('app')
endif
