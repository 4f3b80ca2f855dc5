# It needs no GTK, so that the hand-over between threads can be tested under a race detector.
document_deps = [gio_dep, view_dep]
document_dep = declare_dependency(
  link_with: static_library('document',
    'hy-compile-job.c', 'hy-cycle-finder.c', 'hy-orbit-job.c', 'hy-document.c', 'hy-document-choices.c', 'hy-edited-view.c', 'hy-job.c',
    'hy-lesson-state.c', 'hy-place-link.c', 'hy-solve-job.c', 'hy-solving.c', 'hy-sources.c', 'hy-verifier.c', 'hy-view-keys.c',
    dependencies: document_deps,
  ),
  dependencies: document_deps,
)
