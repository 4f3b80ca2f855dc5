/* MATLAB draws anew wherever its integrator looks, so what rand in f means depends on the steps. Here each
 * number that f, C or D draws is a signal of its own, as `noise` makes one in a model. */
#include "hyeq/hy-session.h"

#include "base/hy-number.h"

#define MAX_SIGNALS 1000u
/* How often a noise changes within tspan: at least, and where the script gives no MaxStep. */
#define FEWEST_DRAWS 100
#define USUAL_DRAWS 1000
/* A longer span than this says nothing of the model's times. */
#define LONGEST_SPAN 1e9
#define USUAL_SPAN 10

static double peek_option(HyEvaluator *ev, const HyValue *value, gsize index) {
  double number = NAN;
  return value != NULL && hy_eval_peek(ev, value->elements[index], &number) ? number : NAN;
}

void hy_noise_choose_hold(HySession *session, const HyCallOptions *options) {
  const HyValue *tspan = options->values[HY_OPTION_TSPAN];
  double step = peek_option(session->ev, options->values[HY_OPTION_MAXSTEP], 0);
  double span = peek_option(session->ev, tspan, 1) - peek_option(session->ev, tspan, 0);
  span = span > 0 && span < LONGEST_SPAN ? span : USUAL_SPAN;
  session->noise.usual_hold =
      step > 0 && step <= span / FEWEST_DRAWS ? step : pow(10, floor(log10(span / USUAL_DRAWS)));
}

static void start_noise(HySession *session) {
  static const char sites[2];
  HyNoise *noise = &session->noise;
  noise->first = hy_eval_place(session->ev);
  noise->hold = hy_candidate_for_noise(session, "noise_hold", _("Time between random draws"),
                                       noise->usual_hold, &sites[0]);
  noise->key = hy_candidate_for_noise(session, HY_NOISE_KEY, NULL, 0.5, &sites[1]);
  if (noise->key != NULL) {
    noise->key->distribution = HY_OP_UNIFORM;
    noise->key->is_minor = noise->key->is_hidden = TRUE;
  } else if (session->fixed_draw.source == NULL) {
    session->fixed_draw = noise->first;
  }
}

gboolean hy_noise_draw(HySession *session, HyOp distribution, HyScalar *draws, gsize count) {
  HyEvaluator *ev = session->ev;
  HyNoise *noise = &session->noise;
  if (noise->n_signals + count > MAX_SIGNALS)
    return hy_eval_unsupported(ev, _("f, C and D draw too many random numbers: the limit is %u"),
                               MAX_SIGNALS);
  if (noise->first.source == NULL)
    start_noise(session);
  HyScalar key = noise->key != NULL ? noise->key->symbols->elements[0] : hy_number(0.5);
  HyScalar hold = noise->hold != NULL ? noise->hold->symbols->elements[0] : hy_number(noise->usual_hold);
  HySpan place = hy_eval_place(ev);
  hy_eval_set_place(ev, noise->first);
  hold = hy_select(ev, hy_binary(ev, HY_OP_GT, hold, hy_number(0)), hold,
                   hy_fault(ev, _("noise_hold must be above 0")));
  hy_eval_set_place(ev, place);
  HyScalar tick = hy_binary(ev, HY_OP_TICK, hy_from_node(ev, hy_graph_time(hy_eval_graph(ev))), hold);
  for (gsize i = 0; i < count; i++) {
    /* The calls of `noise` in a file that uses this script count upward. */
    HyScalar own_key = hy_binary(ev, HY_OP_SUB, key, hy_number(++noise->n_signals));
    draws[i] = hy_binary(ev, distribution == HY_OP_NORMAL ? HY_OP_NOISE : HY_OP_EVEN_NOISE, own_key, tick);
    if (distribution != HY_OP_NORMAL)
      draws[i] = hy_binary(ev, HY_OP_MUL, hy_number(0.5), hy_binary(ev, HY_OP_ADD, draws[i], hy_number(1)));
  }
  return TRUE;
}

void hy_noise_note(const HySession *session, HyModel *model) {
  if (model->system->has_noise)
    g_ptr_array_add(
        model->warnings,
        hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, session->noise.first,
                          _("each random number in f, C or D is held for the time noise_hold, %s at "
                            "first. MATLAB draws anew wherever its integrator looks, so its "
                            "results depend on its steps."),
                          HY_ROUNDED(session->noise.usual_hold, 6)));
}
