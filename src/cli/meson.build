cli_program = executable('hyarc-cli',
  'hy-command-line.c', 'hy-check-command.c', 'hy-console.c', 'hy-delivery.c', 'hy-drawing.c', 'hy-interrupt.c', 'hy-problem.c',
  'hy-handout-command.c', 'hy-orbit-command.c', 'hy-orbit-report.c',
  'hy-progress.c', 'hy-report.c', 'hy-run-command.c', 'hy-shaping.c', 'hy-sweep-command.c', 'hy-terminal.c',
  'hy-typesetting.c', 'hy-view-flags.c', 'main.c',
  dependencies: [view_dep, gsl_dep, program_dep],
  install: true,
)
