simulink_dep = declare_dependency(
  link_with: static_library('simulink',
    'hy-authorship.c', 'hy-blocks.c', 'hy-composite.c', 'hy-diagram-file.c', 'hy-element.c',
    'hy-function-blocks.c', 'hy-hybrid-block.c', 'hy-package.c', 'hy-parameters.c', 'hy-signals.c', 'hy-wiring.c',
    dependencies: [base_dep, eval_dep, m_dep, model_dep, minizip_dep],
  ),
  dependencies: [model_dep],
)
