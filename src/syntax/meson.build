syntax_dep = declare_dependency(
  link_with: static_library('syntax',
    'hy-ast.c', 'hy-comment.c', 'hy-diagnostic.c', 'hy-newton-dots.c', 'hy-habit.c', 'hy-lexer.c',
    'hy-blackboard.c', 'hy-parse.c',
    'hy-parse-declaration.c', 'hy-parse-definition.c', 'hy-parse-expression.c', 'hy-parse-operand.c',
    'hy-parse-simple.c', 'hy-parse-statement.c', 'hy-parser.c', 'hy-source.c',
    dependencies: [base_dep, glib_dep],
  ),
  dependencies: base_dep,
)
