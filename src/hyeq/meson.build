hyeq_dep = declare_dependency(
  link_with: static_library('hyeq',
    'hy-files.c', 'hy-matlab.c', 'hy-open.c',
    dependencies: [base_dep, eval_dep, m_dep, model_dep],
  ),
  include_directories: '.',
  dependencies: [model_dep],
)
