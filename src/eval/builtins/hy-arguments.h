/* Reading the arguments of a built-in function, and giving its results. Arguments count from 0. */
#pragma once

#include "eval/hy-call.h"

#include <glib/gi18n-lib.h>

/* The parts of the table of built-in functions. Each ends in an entry with no name. */
extern const HyBuiltin hy_operator_builtins[], hy_elementary_builtins[], hy_special_builtins[],
    hy_creation_builtins[], hy_random_builtins[], hy_inquiry_builtins[], hy_rearranging_builtins[],
    hy_reduction_builtins[], hy_ordering_builtins[], hy_set_builtins[], hy_polynomial_builtins[],
    hy_algebra_builtins[], hy_control_builtins[], hy_container_builtins[], hy_text_builtins[],
    hy_format_builtins[], hy_rotation_builtins[], hy_integer_builtins[], hy_interpolation_builtins[],
    hy_intrinsic_builtins[];

/* Whether the argument is there, and is not the [] that stands for a default. */
static inline gboolean hy_is_given(const HyCall *call, guint which) {
  return which < call->n_arguments && hy_value_count(call->arguments[which]) > 0;
}

/* Whether the argument is this text, in any letter case. */
gboolean hy_is_word(const HyCall *call, guint which, const char *word);
/* These fail the evaluator where the argument is of another kind. */
gboolean hy_require_square(const HyCall *call, guint which);
gboolean hy_require_kind(const HyCall *call, guint which, HyValueKind kind);
gboolean hy_scalar_argument(const HyCall *call, guint which, HyScalar *scalar);
/* Leaves `whole` alone where there is no such argument. `what` is as for hy_eval_number. */
gboolean hy_whole_argument(const HyCall *call, guint which, const char *what, gssize *whole);
gboolean hy_whole_number(const HyCall *call, HyScalar a, const char *what, gssize *whole);
/* From 1. With no such argument, the first dimension of the first argument that is not 1. */
gboolean hy_dimension_argument(const HyCall *call, guint which, guint *dimension);
/* The size that the arguments from `first` on give, as in zeros(n), zeros(m, n) and zeros([m n]). */
gboolean hy_size_arguments(const HyCall *call, guint first, gsize size[3]);
/* The caller frees it. */
char *hy_text_argument(const HyCall *call, guint which);

/* Refusals, which return FALSE. `expected` is a translated noun phrase. */
gboolean hy_refuse_argument(const HyCall *call, guint which, const char *expected);
gboolean hy_refuse_sizes(HyEvaluator *ev, const char *name, const HyValue *a, const HyValue *b);
/* For an option or a form of the call that MATLAB has and we do not. */
gboolean hy_refuse_form(const HyCall *call);

/* These take `value`, and return whether it is not NULL. A result that is not wanted is dropped. */
gboolean hy_give(HyCall *call, HyValue *value);
gboolean hy_give_at(HyCall *call, guint which, HyValue *value);
gboolean hy_give_scalar(HyCall *call, HyScalar a);
gboolean hy_give_truth(HyCall *call, gboolean holds);
