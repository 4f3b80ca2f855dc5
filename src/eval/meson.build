subdir('builtins')

eval_dep = declare_dependency(
  link_with: static_library('eval',
    'hy-append.c', 'hy-assign.c', 'hy-branch.c', 'hy-builtin-call.c', 'hy-callee.c', 'hy-cases.c',
    'hy-choice.c', 'hy-concatenate.c', 'hy-condition.c', 'hy-describe.c', 'hy-edit.c', 'hy-endless.c',
    'hy-eval.c', 'hy-expression.c', 'hy-failure.c', 'hy-function.c', 'hy-guard.c', 'hy-index.c', 'hy-intrinsics.c',
    'hy-known.c', 'hy-list.c', 'hy-literal.c', 'hy-lookalike.c', 'hy-lookup.c', 'hy-loop.c', 'hy-masked.c', 'hy-merge.c',
    'hy-misnomer.c', 'hy-object.c', 'hy-place.c', 'hy-range.c', 'hy-rate.c', 'hy-reference.c',
    'hy-scalar.c',
    'hy-scope.c', 'hy-spare-rows.c', 'hy-statement.c', 'hy-store.c', 'hy-subscript.c', 'hy-target.c',
    'hy-trail.c', 'hy-value.c',
    builtins_sources,
    dependencies: [base_dep, expr_dep, gio_dep, gsl_dep, m_dep, syntax_dep],
  ),
  dependencies: [expr_dep, gio_dep, syntax_dep],
)
