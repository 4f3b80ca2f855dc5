# The hand-over between threads needs no GTK, so that it can be tested under a race detector.
worker_deps = [gio_dep, hyeq_dep, model_dep, solve_dep, plot_dep]
worker_dep = declare_dependency(
  link_with: static_library('worker', 'hy-compile-job.c', 'hy-solution.c', 'hy-solve-job.c', 'hy-worker.c',
                            dependencies: worker_deps),
  include_directories: '.',
  dependencies: worker_deps,
)

document_dep = declare_dependency(
  link_with: static_library('document', 'hy-document.c', 'hy-document-solve.c', 'hy-document-text.c',
                            'hy-file-chooser.c', 'hy-gl-readback.c', 'hy-widgets.c',
                            dependencies: [worker_dep, adwaita_dep, epoxy_dep]),
  dependencies: [worker_dep, adwaita_dep],
)
