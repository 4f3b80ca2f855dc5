#include "eval/core/hy-dialect.h"

const HyEvalDialect hy_model_dialect = {
    .reads_as_blackboard = TRUE,
    .notes_calls = TRUE,
};

const HyEvalDialect hy_script_dialect = {
    .has_set_up = TRUE,
    .skips_failures = TRUE,
    .has_files = TRUE,
    .offers_literals = TRUE,
    .settles_parameters = TRUE,
    .defers_guards = TRUE,
    .remakes_absent_arrays = TRUE,
    .has_globals = TRUE,
    .has_try = TRUE,
    .has_ans = TRUE,
    .has_recursion = TRUE,
};
