/* What differs between a .hyarc file and a .m script. The evaluator asks these flags, and never which kind
 * of file it runs. Where one names the host, it needs that part of a HyHost. */
#pragma once

#include <glib.h>

typedef struct {
  /* A set-up runs once, before f, g, C and D. It has no state, its numbers may turn complex, and the host
   * draws its random numbers. */
  gboolean has_set_up;
  /* A statement that cannot be evaluated leaves its variables UNKNOWN, and only what needs them fails. The
   * host hears of it, and may supply a value. */
  gboolean skips_failures;
  /* A name may be a file that the host finds, or a function that only MATLAB has. */
  gboolean has_files;
  /* The host may put a parameter in the place of a number that is written out. */
  gboolean offers_literals;
  /* A size or an index may depend on a parameter, which the host then fixes, and on the state, case by case.
   * Otherwise a size must be a constant. */
  gboolean settles_parameters;
  /* hy_eval_guard() only notes its guard, and the host builds those that the model needs. */
  gboolean defers_guards;
  /* a(k) = ... makes a new array where the branch taken did not assign `a`. Otherwise `a` keeps its size. */
  gboolean remakes_absent_arrays;
  gboolean has_globals; /* and persistent variables */
  gboolean has_try;
  gboolean has_ans;
  gboolean has_recursion; /* as long as nothing undecided leads back to the function */

  /* ḣ is a rate, and what looks like a product or a derivative but indexes is objected to. */
  gboolean reads_as_blackboard;
  /* An error within a function gets a note at the call. */
  gboolean notes_calls;
} HyEvalDialect;

extern const HyEvalDialect hy_model_dialect, hy_script_dialect;
