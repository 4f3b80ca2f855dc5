#include "verify/hy-verify.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "arc/hy-arc-summary.h"
#include "base/hy-number.h"
#include "verify/hy-agreement.h"
#include "verify/hy-rounding.h"

#define TIGHTENING 1e-4
/* Below this, rounding is larger than the error that a method controls. */
#define MIN_RELTOL 1e-13
/* The reference has at most so many samples besides its jumps, or fewer, to hold at most so many numbers. */
#define MAX_MARKS 50000
#define MAX_NUMBERS 2000000
/* The jumps before a Zeno point grow as the logarithm of the tolerance, so a tight solve needs more j. */
#define JUMP_ALLOWANCE 4
/* Within this factor of the largest number, the sums inside a step may overflow. */
#define OVERFLOW_ROOM 1e8
#define N_METHODS 2

typedef struct {
  HySolver *solver;
  HySolveRequest request;
  const HyArc *arc;
  HySettings *settings;
  const char *methods[N_METHODS];
  HyArc *references[N_METHODS]; /* each is solved when it is first needed */
} Check;

static double last_time(const HyArc *arc) {
  return hy_arc_t(arc, arc->n_rows - 1);
}

static gboolean has_overflowed(const HyArc *arc) {
  for (guint i = 0; arc->cause == HY_CAUSE_STATE_IS_INFINITE && i < arc->n_states; i++) {
    double size = fabs(hy_arc_columns(arc, arc->n_rows - 1)[i]);
    if (isfinite(size) && size > DBL_MAX / OVERFLOW_ROOM)
      return TRUE;
  }
  return FALSE;
}

/* Whether the true solution goes on beyond the arc, though the t span does not end there. */
static gboolean goes_on(const HyArc *arc) {
  return hy_arc_is_cut_short(arc) || has_overflowed(arc) || arc->cause == HY_CAUSE_J_REACHED_END_OF_JSPAN;
}

static void set_numbers(HySettings *settings, HyOption option, const double *numbers, guint count) {
  hy_settings_set_option(settings, option, (HyOptionValue){NULL, numbers, count}, NULL);
}

/* One that is automatic follows reltol by itself. */
static void tighten_abstol(HySettings *settings, const HyOptions *options, double factor) {
  if (options->abstol[0] == 0)
    return;
  g_autofree double *tighter = g_new(double, options->n_states);
  for (guint i = 0; i < options->n_states; i++)
    tighter[i] = factor * options->abstol[i];
  set_numbers(settings, HY_OPTION_ABSTOL, tighter, options->n_states);
}

static void tighten(HySettings *settings, const HyOptions *options, const HyArc *arc) {
  double reltol = fmin(fmax(TIGHTENING * options->reltol, MIN_RELTOL), options->reltol);
  set_numbers(settings, HY_OPTION_RELTOL, &reltol, 1);
  tighten_abstol(settings, options, reltol / options->reltol);
  hy_settings_set_option(settings, HY_OPTION_SAMPLE, (HyOptionValue){"none"}, NULL);

  const double *jspan = options->jspan;
  set_numbers(settings, HY_OPTION_JSPAN,
              (double[]){jspan[0], jspan[0] + JUMP_ALLOWANCE * (jspan[1] - jspan[0])}, 2);
  double end = last_time(arc) + hy_agreement_slack(arc, last_time(arc));
  /* Under random priority the end of tspan bounds the stays, so another end would give another solution. */
  if (options->priority != HY_PRIORITY_RANDOM && goes_on(arc) && end > options->tspan[0] &&
      end < options->tspan[1])
    set_numbers(settings, HY_OPTION_TSPAN, (double[]){options->tspan[0], end}, 2);
}

/* Those of the highest order that suit the problem, but for the one that solved it. */
static void choose_methods(const HyArc *arc, const char *methods[N_METHODS]) {
  static const char *const stiff[] = {"radau", "bsimp", "msbdf"}, *const mild[] = {"rk8pd", "rkck", "radau"};
  const char *const *choice = arc->stats.implicit_steps > 0 ? stiff : mild;
  for (guint i = 0, skipped = 0; i < N_METHODS; i++) {
    skipped |= g_strcmp0(choice[i], arc->stats.method) == 0;
    methods[i] = choice[i + skipped];
  }
}

/* Times of the arc's own samples, so that it need not be interpolated. */
static GArray *choose_marks(const HyArc *arc) {
  GArray *marks = g_array_new(FALSE, FALSE, sizeof(double));
  gsize stride = arc->n_rows / CLAMP(MAX_NUMBERS / arc->stride, 1, MAX_MARKS) + 1;
  double last = hy_arc_t(arc, 0);
  for (gsize row = 0; row < arc->n_rows; row += stride) {
    if (hy_arc_t(arc, row) > last) {
      last = hy_arc_t(arc, row);
      g_array_append_val(marks, last);
    }
  }
  return marks;
}

/* Borrowed. NULL if it has no rows. */
static const HyArc *get_reference(Check *check, guint number) {
  if (!check->references[number]) {
    hy_settings_set_option(check->settings, HY_OPTION_METHOD, (HyOptionValue){check->methods[number]}, NULL);
    g_autoptr(HyInputs) inputs = hy_settings_resolve(check->settings, NULL);
    g_return_val_if_fail(inputs != NULL, NULL);
    check->references[number] = hy_solver_run(check->solver, inputs, &check->request, NULL);
  }
  return check->references[number]->n_rows > 0 ? check->references[number] : NULL;
}

static gboolean ends_before(const HyArc *arc, const HyArc *other) {
  return last_time(arc) < last_time(other) - hy_agreement_slack(other, last_time(other));
}

/* A state that should stand still, such as the middle ball of a cradle, may move by rounding alone, and then
 * its range is no scale. Such motion differs even between two tight solves. */
static gboolean is_noise(Check *check, const HyAgreement *agreement, guint state) {
  if (hy_agreement_shares_motion(agreement, state))
    return FALSE;
  if (!hy_agreement_sees_motion(agreement, state))
    return TRUE;
  const HyArc *first = get_reference(check, 0), *second = get_reference(check, 1);
  if (!first || !second)
    return FALSE;
  g_autoptr(HyAgreement) tight = hy_agreement_new(first, second);
  return !hy_agreement_shares_motion(tight, state);
}

/* The first t at which they differ, or infinity.
 *
 * A state with no limit at a Zeno point, such as a count of the jumps, goes on from wherever the solver left
 * off. Neither value is the truer, so from there that state is passed over. `undetermined` gets the first
 * such time, if it is less. */
static double find_difference(Check *check, const HyArc *reference, double *undetermined) {
  g_autoptr(HyAgreement) agreement = hy_agreement_new(check->arc, reference);
  double t = hy_agreement_of_jumps(agreement, INFINITY);
  for (guint i = 0; i < reference->n_states && !g_cancellable_is_cancelled(check->request.cancellable); i++) {
    double own = hy_agreement_of_state(agreement, i, t);
    double limit = hy_agreement_of_limits(agreement, i);
    if (isfinite(limit) && own >= limit - hy_agreement_slack(check->arc, limit))
      *undetermined = fmin(*undetermined, limit);
    else if (own < t && !is_noise(check, agreement, i))
      t = hy_agreement_trace_back(agreement, i, own);
  }
  if (ends_before(check->arc, reference) && !goes_on(check->arc))
    t = fmin(t, last_time(check->arc));
  if (ends_before(reference, check->arc) && !goes_on(reference))
    t = fmin(t, last_time(reference));
  return t;
}

/* At the last sample of the reference before t. */
static HyVerification verify_until(const HyArc *arc, const HyArc *reference, double t, HyVerdict verdict) {
  double agreed = hy_arc_t(reference, MAX(hy_arc_find_t(reference, t), 1) - 1);
  return (HyVerification){verdict, agreed, hy_arc_j(arc, hy_arc_locate_time(arc, agreed).row)};
}

static HyVerification compare(Check *check, const HyArc *reference) {
  const HyArc *arc = check->arc;
  double undetermined = INFINITY, t = find_difference(check, reference, &undetermined);
  if (isfinite(t))
    return verify_until(arc, reference, t, t < undetermined ? HY_VERDICT_DIFFERS : HY_VERDICT_UNKNOWN);
  if (ends_before(reference, arc))
    return verify_until(arc, reference, INFINITY, HY_VERDICT_UNKNOWN);
  return (HyVerification){HY_VERDICT_AGREES, last_time(arc), hy_arc_j(arc, arc->n_rows - 1)};
}

/* What was `found`, unless the rounding of the jumps spoils the arc before that. */
static HyVerification check_rounding(const Check *check, const HyInputs *inputs, HyVerification found) {
  const HyArc *arc = check->arc;
  gsize jump = hy_rounding_find_loss(hy_settings_system(check->settings), inputs, arc, HY_STATE_SHARE,
                                     check->request.cancellable);
  if (jump == arc->n_jumps)
    return found;
  HyVerification lost = {HY_VERDICT_DIFFERS, hy_arc_t(arc, arc->jump_rows[jump]),
                         hy_arc_j(arc, arc->jump_rows[jump]), TRUE};
  return found.verdict == HY_VERDICT_DIFFERS && found.j <= lost.j ? found : lost;
}

HyVerification hy_verify(HySolver *solver, const HySettings *settings, const HyArc *arc,
                         const HySolveRequest *request) {
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_return_val_if_fail(inputs != NULL, (HyVerification){HY_VERDICT_UNKNOWN});
  const HyVerification unknown = {HY_VERDICT_UNKNOWN, inputs->options.tspan[0], inputs->options.jspan[0]};
  if (arc->n_rows == 0 || arc->cause == HY_CAUSE_CANCELED)
    return unknown;

  g_autoptr(HySettings) tight = hy_settings_copy(settings);
  g_autoptr(GArray) marks = choose_marks(arc);
  Check check = {solver, request ? *request : (HySolveRequest){0}, arc, tight};
  check.request.marks = (const double *)marks->data;
  check.request.n_marks = marks->len;
  check.request.jumps_only = TRUE;
  check.request.n_columns = 0;
  tighten(tight, &inputs->options, arc);
  choose_methods(arc, check.methods);

  HyVerification result = unknown;
  for (guint i = 0; i < N_METHODS && result.verdict == HY_VERDICT_UNKNOWN; i++) {
    const HyArc *reference = get_reference(&check, i);
    HyVerification found = reference ? compare(&check, reference) : unknown;
    if (found.verdict != HY_VERDICT_UNKNOWN || found.t > result.t)
      result = found;
  }
  for (guint i = 0; i < N_METHODS; i++)
    g_clear_pointer(&check.references[i], hy_arc_unref);
  if (result.verdict == HY_VERDICT_AGREES && hy_arc_is_cut_short(arc))
    result.verdict = HY_VERDICT_UNKNOWN;
  result = check_rounding(&check, inputs, result);
  return g_cancellable_is_cancelled(check.request.cancellable) ? unknown : result;
}

char *hy_verification_describe(const HyVerification *verification) {
  const char *t = HY_ROUNDED(verification->t, 5), *j = HY_ROUNDED(verification->j, 15);
  switch (verification->verdict) {
  case HY_VERDICT_AGREES:
    return g_strdup(_("Verified: a far tighter solve by another method agrees to the end."));
  case HY_VERDICT_DIFFERS:
    if (verification->is_by_rounding)
      return g_strdup_printf(
          _("Not the true solution after t = %s, j = %s: the jumps have amplified their rounding "
            "errors, as happens in chaos."),
          t, j);
    return g_strdup_printf(
        _("Not the true solution after t = %s, j = %s: a far tighter solve goes another way, "
          "as happens in chaos or with loose tolerances."),
        t, j);
  default:
    return g_strdup_printf(_("Verified only up to t = %s, j = %s: the rest could not be checked."), t, j);
  }
}

char *hy_verification_to_json(const HyVerification *verification) {
  static const char *const agrees[] = {
      [HY_VERDICT_UNKNOWN] = "null", [HY_VERDICT_AGREES] = "true", [HY_VERDICT_DIFFERS] = "false"};
  char t[HY_NUMBER_SIZE], j[HY_NUMBER_SIZE];
  hy_number_format(t, verification->t);
  hy_number_format(j, verification->j);
  return g_strdup_printf("\"verified\": {\"t\": %s, \"j\": %s, \"agrees\": %s}", t, j,
                         agrees[verification->verdict]);
}
