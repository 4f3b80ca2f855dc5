subdir('builtins')

eval_dep = declare_dependency(
  link_with: static_library('eval',
    'hy-eval.c',
    'core/hy-budget.c', 'core/hy-dialect.c', 'core/hy-failure.c', 'core/hy-guard.c',
    'values/hy-concatenate.c', 'values/hy-describe.c', 'values/hy-index.c', 'values/hy-list.c',
    'values/hy-lookup.c', 'values/hy-scalar.c', 'values/hy-spare-rows.c', 'values/hy-store.c',
    'values/hy-subscript.c', 'values/hy-value.c',
    'variables/hy-append.c', 'variables/hy-assign.c', 'variables/hy-edit.c', 'variables/hy-named-values.c', 'variables/hy-place.c',
    'variables/hy-scope.c', 'variables/hy-target.c',
    'branches/hy-branch.c', 'branches/hy-cases.c', 'branches/hy-known.c', 'branches/hy-masked.c',
    'branches/hy-merge.c', 'branches/hy-trail.c',
    'calls/hy-builtin-call.c', 'calls/hy-callee.c', 'calls/hy-function.c', 'calls/hy-intrinsics.c',
    'calls/hy-object.c', 'calls/hy-validation.c',
    'walk/hy-choice.c', 'walk/hy-condition.c', 'walk/hy-endless.c', 'walk/hy-expression.c',
    'walk/hy-literal.c', 'walk/hy-loop.c', 'walk/hy-range.c', 'walk/hy-model-functions.c', 'walk/hy-reference.c',
    'walk/hy-statement.c',
    'advice/hy-lookalike.c', 'advice/hy-misnomer.c',
    builtins_sources,
    dependencies: [base_dep, expr_dep, gio_dep, gsl_dep, m_dep, syntax_dep],
  ),
  dependencies: [expr_dep, gio_dep, syntax_dep],
)
