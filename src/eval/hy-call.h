/* What a built-in function is written against, and what the evaluator asks of builtins/. A function that
 * takes an evaluator and returns FALSE or NULL has failed it: free what you hold, and return the same. */
#pragma once

#include "eval/hy-value.h"
#include "syntax/hy-ast.h"

typedef struct HyBuiltin HyBuiltin;

typedef struct {
  HyEvaluator *ev;
  const HyBuiltin *builtin;
  HyValue *const *arguments; /* borrowed */
  guint n_arguments;
  /* nargout, which is 0 for a statement. `results` has room for at least one, and starts as NULLs. The
   * evaluator owns what is stored there, on failure too; a result that is wanted and left NULL is its error.
   */
  guint n_results;
  HyValue **results;
} HyCall;

/* Without flags, every argument is a matrix of two dimensions: the evaluator refuses the rest. */
typedef enum {
  HY_TAKES_ANY_KIND = 1 << 0, /* cells, structs, functions and objects */
  HY_TAKES_PAGES = 1 << 1,
  HY_TAKES_UNKNOWN = 1 << 2,     /* values that could not be computed */
  HY_READS_SHAPE = 1 << 3,       /* only sizes and kinds, which costs nothing however large the array */
  HY_IGNORES_ARGUMENTS = 1 << 4, /* they are not even computed */
  /* With the last: but for names and text, as in save(fullfile(folder, 'a.mat'), 'k'), which cost nothing. */
  HY_READS_PLAIN_ARGUMENTS = 1 << 5,
} HyBuiltinFlags;

#define HY_TAKES_ANYTHING (HY_TAKES_ANY_KIND | HY_TAKES_PAGES)
#define HY_ANY_NUMBER G_MAXUINT

struct HyBuiltin {
  const char *name;
  gboolean (*run)(HyCall *call);
  guint min_arguments, max_arguments, max_results; /* checked by the evaluator */
  HyBuiltinFlags flags;
  int variant; /* for one `run` that serves several names: an HyOp, say */
  /* For completion in an editor: "y, x", and one line that is marked for translation. Either may be NULL. */
  const char *parameters, *help;
};

/* Provided by builtins/ */

/* The one table. The evaluator indexes it by name. */
const HyBuiltin *hy_builtins(guint *count);
/* Any operator between two operands but && and ||, on matrices, which may have pages. */
HyValue *hy_apply_operator(HyEvaluator *ev, HyOperator op, const HyValue *a, const HyValue *b);
/* Any operator on one matrix, the transpose included. */
HyValue *hy_apply_unary_operator(HyEvaluator *ev, HyOperator op, const HyValue *a);
/* Gives a type to a value that is not yet shared, rounding and saturating for an integer class. */
void hy_cast(HyEvaluator *ev, HyValue *value, HyType type);
/* After a call: those functions that keep an integer class in MATLAB do so. */
gboolean hy_keep_integer_class(HyCall *call);
/* Takes both parts, and passes on a NULL. */
HyValue *hy_complex(HyEvaluator *ev, HyValue *real, HyValue *imaginary);
/* The value of a literal such as 2i. */
HyValue *hy_imaginary_literal(HyEvaluator *ev, double factor);

/* Provided by the evaluator */

/* Only models and typed expressions have these. The last has no name. */
extern const HyBuiltin hy_model_builtins[];

HyGraph *hy_eval_graph(const HyEvaluator *ev);
/* A mistake that MATLAB would stop at too, at the place now being evaluated. Returns FALSE. */
gboolean hy_eval_fail(HyEvaluator *ev, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Something that MATLAB can do and we cannot. Returns FALSE. */
gboolean hy_eval_unsupported(HyEvaluator *ev, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Counts scalar operations that are about to be done, and notices a cancel. One pass over the arguments and
 * the results is counted already: call it before anything longer, such as the n³ of a product. */
gboolean hy_eval_spend(HyEvaluator *ev, double operations);

/* The plain number that `a` is, where nothing else will do: a size, a dimension, a count. `what` is a
 * translated noun phrase for the error, such as "a size". In a .hyarc file it must be a constant. In a .m
 * file a parameter stops being one, and for the state the statement is run again for each case. */
gboolean hy_eval_number(HyEvaluator *ev, HyScalar a, const char *what, double *number);
/* The same for a whole matrix: one whose hy_value_numbers() is not NULL. */
HyValue *hy_eval_known(HyEvaluator *ev, const HyValue *matrix, const char *what);
/* Whether this is a .m file's set-up, where numbers may turn complex as they do in MATLAB. */
gboolean hy_eval_in_set_up(const HyEvaluator *ev);
/* Whether `a` is a number, or has one in a .m file with the parameters as they are written there. It may
 * choose between formulas that each hold for other values too. */
gboolean hy_eval_peek(HyEvaluator *ev, HyScalar a, double *number);
/* See hy_evaluator_read_rows. */
gboolean hy_eval_reads_rows(const HyEvaluator *ev);
/* What stands for `a` so that, where the parameters make it NaN, it is an error with this message to need it.
 */
HyScalar hy_eval_guard(HyEvaluator *ev, HyScalar a, const char *message);
/* Whether any element is computed from a fault, or from a value with such a guard. */
gboolean hy_eval_may_fail(HyEvaluator *ev, const HyValue *matrix);
/* Notes that `a`, being real as the file stands, now stands for its conjugate too. */
void hy_eval_note_conjugate(HyEvaluator *ev, HyScalar a);
gboolean hy_eval_is_conjugated(HyEvaluator *ev, HyScalar a);
/* Fails where an element of the matrix is known to be NaN. */
gboolean hy_require_truths(HyEvaluator *ev, const HyValue *value);
/* Whether `condition` is non-zero, for a result whose size depends on it, as that of `find` does. Each open
 * question runs the statement twice, so use hy_select wherever the size is fixed. */
gboolean hy_eval_decide(HyEvaluator *ev, HyScalar condition, gboolean *holds);
/* An item of a cell or a struct, made fit for use: an UNKNOWN fails, and an EITHER is decided. Borrowed. */
HyValue *hy_eval_resolve(HyEvaluator *ev, const HyValue *item);

/* Fills `draws` from HY_OP_UNIFORM or HY_OP_NORMAL, or fails where random numbers are not allowed. */
gboolean hy_eval_random(HyEvaluator *ev, HyOp distribution, HyScalar *draws, gsize count);
/* Calls a function handle, or the function that a text names. `results` is as in HyCall, but the caller owns
 * them; on success the first `n_results` are there, and on failure none. */
gboolean hy_eval_call(HyEvaluator *ev, const HyValue *function, HyValue *const *arguments, guint n_arguments,
                      HyValue **results, guint n_results);
