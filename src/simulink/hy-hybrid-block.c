/* The library's "Integrator System". Diagrams hold a copy of it, which differs from version to version and
 * may have been edited. So its inside is not compared with a template, but run on trial inputs: the
 * Integrator must get [1; 0; f] as its rate and [t; j + 1; g] as its new value, be reset by one of the three
 * rules, and be stopped at the horizons and outside C ∪ D. */
#include "simulink/hy-run-private.h"

gboolean hy_sl_fail_as_altered(HyEvaluator *ev, const HySlBlock *hybrid, const char *detail) {
  return hy_sl_refuse(ev, hybrid, _("its inside is not that of the HyEQ library's block (%s)"), detail);
}

static gboolean read_truth(HySlSignals *signals, const HySlBlock *port, HyScalar *truth) {
  HyEvaluator *ev = signals->run->ev;
  const HyValue *value = hy_sl_output(signals, (HySlPort){port});
  return value != NULL &&
         (hy_value_is_scalar(value) ||
          hy_sl_refuse(ev, port->hybrid, _("its input “%s” must be a single number"), port->name)) &&
         hy_eval_truth(ev, value, truth);
}

gboolean hy_sl_is_in(HySlSignals *signals, const HySlState *state, HySlDatum set, HyScalar *truth) {
  HyScalar in_space = hy_number(1);
  if (!read_truth(signals, state->ports[set], truth) ||
      (state->ports[HY_SL_O] != NULL && !read_truth(signals, state->ports[HY_SL_O], &in_space)))
    return FALSE;
  *truth = hy_binary(signals->run->ev, HY_OP_AND, *truth, in_space);
  return TRUE;
}

gboolean hy_sl_must_jump(HySlSignals *signals, const HySlState *state, HyScalar *truth) {
  HyEvaluator *ev = signals->run->ev;
  HyScalar flows = hy_number(0);
  if (!hy_sl_is_in(signals, state, HY_SL_D, truth) ||
      (state->rule == HY_SL_FLOWS_FIRST && !read_truth(signals, state->ports[HY_SL_C], &flows)))
    return FALSE;
  *truth = hy_binary(ev, HY_OP_AND, *truth, hy_unary(ev, HY_OP_NOT, flows));
  return TRUE;
}

const HyValue *hy_sl_map(HySlSignals *signals, const HySlState *state, HySlDatum map) {
  const HyValue *value = hy_sl_output(signals, (HySlPort){state->ports[map]});
  if (value == NULL || hy_value_count(value) == state->count)
    return value;
  hy_sl_refuse(signals->run->ev, state->integrator->hybrid,
               _("its input “%s” has the length %zu, but its initial state has the length %u"),
               state->ports[map]->name, hy_value_count(value), state->count);
  return NULL;
}

gboolean hy_sl_jump(HySlSignals *signals, const HySlState *state, HyScalar *j, HyScalar *x) {
  HyEvaluator *ev = signals->run->ev;
  HyScalar jumps;
  if (!hy_sl_must_jump(signals, state, &jumps))
    return FALSE;
  if (hy_same(jumps, hy_number(0)))
    return TRUE;
  const HyValue *g = hy_sl_map(signals, state, HY_SL_G);
  for (guint i = 0; g != NULL && i < state->count; i++)
    x[i] = hy_select(ev, jumps, g->elements[i], x[i]);
  *j = hy_select(ev, jumps, hy_binary(ev, HY_OP_ADD, *j, hy_number(1)), *j);
  return g != NULL;
}

typedef struct {
  const HySlRun *run;
  HySlState *state;
  const HySlBlock *hybrid;
  GPtrArray *inside; /* HySlBlock */
  const HySlBlock *stop;
  const HySlBlock *horizons[2]; /* the comparisons of t and of j */
  HyValue *z;                   /* stands for [t; j; x] */
} Test;

/* The bits of a trial. */
enum {
  IN_C = 1,
  IN_D = 2,
  OUTSIDE_O = 4,
  HEADS = 8,
  PAST_T = 16,
  PAST_J = 32
};

static gboolean fail(const Test *test, const char *detail) {
  return hy_sl_fail_as_altered(test->run->ev, test->hybrid, detail);
}

/* One version calls C, D and O a second time for its stop logic. */
static gboolean repeats(const HySlBlock *block, const HySlBlock *port) {
  HySlPort source = {port};
  return hy_sl_is(block, "MATLABFcn") && hy_sl_follow(&source) && source.block != NULL &&
         hy_sl_is(source.block, "MATLABFcn") &&
         g_str_equal(hy_sl_parameter(block, "MATLABFcn", ""), hy_sl_parameter(source.block, "MATLABFcn", ""));
}

static HySlSignals start_trial(const Test *test, guint bits) {
  HyEvaluator *ev = test->run->ev;
  const HySlState *state = test->state;
  HySlSignals signals = hy_sl_signals(test->run, HY_SL_IN_TEST);
  hy_sl_give(&signals, (HySlPort){state->integrator}, hy_value_ref(test->z));
  hy_sl_give(&signals, (HySlPort){state->integrator, HY_SL_STATE_PORT}, hy_value_ref(test->z));
  const gboolean truths[] = {
      [HY_SL_C] = bits & IN_C, [HY_SL_D] = bits & IN_D, [HY_SL_O] = !(bits & OUTSIDE_O)};
  for (guint i = 0; i < test->inside->len; i++) {
    const HySlBlock *block = test->inside->pdata[i];
    for (HySlDatum set = HY_SL_C; set < HY_SL_N_DATA; set++)
      if (set != HY_SL_G && state->ports[set] != NULL &&
          (block == state->ports[set] || repeats(block, state->ports[set])))
        hy_sl_give(&signals, (HySlPort){block}, hy_value_new_number(ev, truths[set] != 0));
    if (hy_sl_is(block, "UniformRandomNumber") && g_str_equal(hy_sl_parameter(block, "Minimum", "-1"), "0") &&
        g_str_equal(hy_sl_parameter(block, "Maximum", "1"), "1"))
      hy_sl_give(&signals, (HySlPort){block}, hy_value_new_number(ev, bits & HEADS ? 0.501 : 0.499));
    if (block == test->horizons[0] || block == test->horizons[1])
      hy_sl_give(&signals, (HySlPort){block},
                 hy_value_new_number(ev, (bits & (block == test->horizons[0] ? PAST_T : PAST_J)) != 0));
  }
  return signals;
}

static gboolean find_parts(Test *test) {
  const GPtrArray *blocks = test->run->diagram->blocks;
  HySlState *state = test->state;
  for (guint i = test->hybrid->index + 1; i < blocks->len; i++) {
    const HySlBlock *block = blocks->pdata[i];
    if (block->hybrid != test->hybrid)
      break;
    if (block->is_commented)
      continue;
    g_ptr_array_add(test->inside, (gpointer)block);
    if (block->parent == test->hybrid && hy_sl_is(block, "Inport") && hy_sl_port_number(block) < HY_SL_N_DATA)
      state->ports[hy_sl_port_number(block)] = block;
    if ((hy_sl_is(block, "Integrator") && block != state->integrator) ||
        (hy_sl_is(block, "Stop") && test->stop != NULL))
      return fail(test, block->path);
    test->stop = hy_sl_is(block, "Stop") ? block : test->stop;
  }
  for (HySlDatum datum = 0; datum < HY_SL_O; datum++)
    if (state->ports[datum] == NULL)
      return fail(test, _("it lacks an input for f, C, g or D"));
  const HySlBlock *integrator = state->integrator;
  if (!g_str_equal(hy_sl_parameter(integrator, "ExternalReset", ""), "level hold") ||
      !g_str_equal(hy_sl_parameter(integrator, "InitialConditionSource", ""), "external") ||
      !g_str_equal(hy_sl_parameter(integrator, "LimitOutput", "off"), "off"))
    return fail(test, integrator->path);
  return test->stop != NULL || fail(test, _("nothing stops the simulation"));
}

/* Whether that input of the Integrator is [first; second; what comes in by `port`]. */
static gboolean check_passes(const Test *test, guint input, HyScalar first, HyScalar second, HySlDatum port,
                             const char *detail) {
  g_auto(HySlSignals) signals = start_trial(test, 0);
  guint count = test->state->count;
  const HyValue *given = hy_sl_give(&signals, (HySlPort){test->state->ports[port]},
                                    hy_sl_components(test->run->ev, test->z->rows, count));
  const HyValue *got = given != NULL ? hy_sl_input(&signals, test->state->integrator, input) : NULL;
  return got != NULL && ((hy_value_count(got) == count + 2 && hy_same(got->elements[0], first) &&
                          hy_same(got->elements[1], second) &&
                          memcmp(got->elements + 2, given->elements, count * sizeof(HyScalar)) == 0) ||
                         fail(test, detail));
}

static gboolean find_horizons(Test *test) {
  HyScalar *limits[] = {&test->state->last_t, &test->state->last_j};
  g_auto(HySlSignals) signals = start_trial(test, 0);
  for (guint i = 0; i < test->inside->len; i++) {
    const HySlBlock *block = test->inside->pdata[i];
    const HySlSetUp *set_up = hy_sl_set_up_of(test->run, block);
    if (!hy_sl_is_comparison(block) || !g_str_equal(hy_sl_parameter(block, "relop", ""), ">="))
      continue;
    if (set_up->refusal != NULL)
      return hy_eval_fail_for(test->run->ev, set_up->refusal);
    const HyValue *input = hy_sl_input(&signals, block, 0),
                  *limit = hy_value_field(set_up->parameters, 0, "const");
    if (input == NULL)
      return FALSE;
    for (guint k = 0; k < G_N_ELEMENTS(limits); k++)
      if (hy_value_is_scalar(input) && hy_same(input->elements[0], test->z->elements[k])) {
        if (!hy_value_is_scalar(limit))
          return hy_sl_refuse(test->run->ev, test->hybrid, _("its horizons T and J must be single numbers"));
        test->horizons[k] = block;
        *limits[k] = limit->elements[0];
      }
  }
  return (test->horizons[0] != NULL && test->horizons[1] != NULL) || fail(test, _("it lacks a horizon"));
}

/* What reaches that input in a trial. The rule may be a parameter until now. */
static gboolean try_input(const Test *test, guint bits, const HySlBlock *block, guint input,
                          gboolean *holds) {
  HyEvaluator *ev = test->run->ev;
  if (!hy_eval_spend(ev, 100.0 * test->inside->len))
    return FALSE;
  g_auto(HySlSignals) signals = start_trial(test, bits);
  const HyValue *value = hy_sl_input(&signals, block, input);
  if (value == NULL)
    return FALSE;
  if (!hy_value_is_scalar(value) || (hy_value_uses(ev, value) & ~(HY_USES_PARAMETER | HY_USES_FAULT)))
    return fail(test, block->path);
  return hy_eval_decide(ev, value->elements[0], holds);
}

static gboolean find_rule(const Test *test) {
  gboolean fits[] = {[HY_SL_JUMPS_FIRST] = TRUE, [HY_SL_FLOWS_FIRST] = TRUE, [HY_SL_AT_RANDOM] = TRUE};
  for (guint bits = 0; bits < PAST_T; bits++) {
    gboolean jumps = FALSE, in_c = (bits & IN_C) != 0, in_d = (bits & IN_D) != 0;
    if (bits & OUTSIDE_O)
      continue;
    if (!try_input(test, bits, test->state->integrator, 1, &jumps))
      return FALSE;
    fits[HY_SL_JUMPS_FIRST] &= jumps == in_d;
    fits[HY_SL_FLOWS_FIRST] &= jumps == (in_d && !in_c);
    fits[HY_SL_AT_RANDOM] &= jumps == (in_d && (!in_c || (bits & HEADS)));
  }
  for (guint rule = HY_SL_JUMPS_FIRST; rule <= HY_SL_AT_RANDOM; rule++)
    test->state->rule = fits[rule] ? rule : test->state->rule;
  return test->state->rule != 0 ||
         fail(test, _("its jump logic follows none of the rules 1, 2 and 3; or its rule is another number"));
}

static gboolean check_stop(const Test *test) {
  gboolean has_space = FALSE;
  if (!try_input(test, IN_C | OUTSIDE_O, test->stop, 0, &has_space))
    return FALSE;
  for (guint bits = 0; bits < 2 * PAST_J; bits++) {
    gboolean stops = FALSE;
    if ((bits & HEADS) || ((bits & OUTSIDE_O) && !has_space))
      continue;
    if (!try_input(test, bits, test->stop, 0, &stops))
      return FALSE;
    if (stops != ((bits & (PAST_T | PAST_J | OUTSIDE_O)) != 0 || (bits & (IN_C | IN_D)) == 0))
      return fail(test, _("its stop logic differs"));
  }
  test->state->ports[HY_SL_O] = has_space ? test->state->ports[HY_SL_O] : NULL;
  return TRUE;
}

/* Takes x from [0; 0; x]. */
static gboolean read_start(const Test *test) {
  HySlState *state = test->state;
  g_auto(HySlSignals) signals = hy_sl_signals(test->run, HY_SL_AT_START);
  const HyValue *z = hy_sl_output(&signals, (HySlPort){state->integrator});
  if (z == NULL)
    return FALSE;
  if (z->rows < 3 || !hy_same(z->elements[0], hy_number(0)) || !hy_same(z->elements[1], hy_number(0)))
    return fail(test, _("it does not start at t = 0, j = 0 and a state x0"));
  state->count = z->rows - 2;
  if ((state->start = hy_value_new_matrix(test->run->ev, state->count, 1)) != NULL)
    memcpy(state->start->elements, z->elements + 2, state->count * sizeof(HyScalar));
  return state->start != NULL;
}

gboolean hy_sl_read_hybrid_block(const HySlRun *run, HySlState *state) {
  g_autoptr(GPtrArray) inside = g_ptr_array_new();
  Test test = {run, state, state->integrator->hybrid, inside};
  if (!find_parts(&test) || !read_start(&test))
    return FALSE;
  g_autoptr(HyValue) z = test.z = hy_sl_components(run->ev, 0, state->count + 2);
  return z != NULL &&
         check_passes(&test, 0, hy_number(1), hy_number(0), HY_SL_F, _("its rate is not [1; 0; f]")) &&
         check_passes(&test, 2, z->elements[0], hy_binary(run->ev, HY_OP_ADD, z->elements[1], hy_number(1)),
                      HY_SL_G, _("its update is not [t; j + 1; g]")) &&
         find_horizons(&test) && find_rule(&test) && check_stop(&test);
}
