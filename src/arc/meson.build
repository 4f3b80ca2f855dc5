arc_lib = static_library('hy-arc',
  'hy-arc.c', 'hy-arc-json.c', 'hy-arc-ops.c', 'hy-arc-statement.c', 'hy-arc-summary.c',
  'hy-csv-layout.c', 'hy-csv-line.c', 'hy-csv-read.c', 'hy-csv-write.c', 'hy-mat-write.c', 'hy-withheld.c',
  dependencies: base_dep,
)
arc_dep = declare_dependency(link_with: arc_lib, dependencies: base_dep)
