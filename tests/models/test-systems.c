/* The models from control and biology, against closed forms or the figures of reference-figures.py. */
#include "hy-bundled-runs.h"
#include "model/hy-typed.h"

static void test_two_tanks(void) {
  g_autoptr(HyArc) arc = hy_test_solve("two-tanks", "");
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_ZENO);
  hy_assert_close(arc->zeno.time, (0.6 + 0.8) / (0.5 + 0.55 - 0.9), ACCURACY);
}

static void test_sliding_relay(void) {
  g_autoptr(HyArc) arc = hy_test_solve("sliding-relay", "");
  double reached = sqrt(1 + 2 * 1.2) - 1;
  g_assert_cmpuint(arc->slides->len, ==, 1);
  hy_assert_close(hy_arc_t(arc, g_array_index(arc->slides, HySlide, 0).first_row), reached, ACCURACY);
  hy_assert_close(hy_test_final(arc, "p"), reached * exp(reached - 6), ACCURACY);
}

static void test_fireflies(void) {
  g_autoptr(HyArc) arc = hy_test_solve("fireflies", "");
  double clocks[] = {0.9, 0.68, 0.47, 0.31, 0.05};
  for (gsize k = 0; k < arc->n_jumps; k++) {
    double wait = 1;
    for (gsize i = 0; i < G_N_ELEMENTS(clocks); i++)
      wait = MIN(wait, 1 - clocks[i]);
    hy_assert_close(hy_arc_flow_length(arc, k), wait, ACCURACY);
    for (gsize i = 0; i < G_N_ELEMENTS(clocks); i++)
      clocks[i] = 1.15 * (clocks[i] + wait) < 1 ? 1.15 * (clocks[i] + wait) : 0;
  }
  hy_assert_close(hy_test_final(arc, "unison"), 1, ACCURACY);
}

static void test_drug_dosing(void) {
  g_autoptr(HyArc) arc = hy_test_solve("drug-dosing", "");
  double kept = pow(2, -8.0 / 12);
  g_assert_cmpuint(arc->n_jumps, ==, 12);
  for (gsize k = 0; k < arc->n_jumps; k++)
    hy_assert_close(hy_test_after(arc, k, "level"), 2 * (1 - pow(kept, k + 1)) / (1 - kept), ACCURACY);
  /* What was given and is no longer there has been cleared, at a rate in proportion to the level. */
  hy_assert_close(hy_test_measure(arc, "exposure"), (12 * 2 - hy_test_final(arc, "level")) * 12 / G_LN2,
                  ACCURACY);
}

static void test_thermostat(void) {
  g_autoptr(HyArc) arc = hy_test_solve("thermostat", "outside = 12; heat = 18");
  hy_assert_close(hy_arc_flow_length(arc, 0), 2 * log(15.0 / 9), ACCURACY);
  for (gsize k = 1; k < 8; k++)
    hy_assert_close(hy_arc_flow_length(arc, k), 2 * log(k % 2 ? 9.0 / 7 : 11.0 / 9), ACCURACY);
  g_autoptr(HyArc) cycle = hy_test_solve("thermostat", "outside = 12; heat = 18; T = 19; jspan = [0, 2]");
  hy_assert_close(hy_test_measure(cycle, "duty"), log(11.0 / 9) / log(11.0 / 7), ACCURACY);
}

static void test_runs_stop_for_a_reason(void) {
  g_autoptr(HyArc) car = hy_test_solve("vehicle-on-track", "speed = 12; agility = 1; margin = 1.5");
  g_assert_cmpstr(car->stop_label, ==, "off_road");
  hy_assert_close(hy_test_measure(car, "widest"), 2, ACCURACY);
  g_autoptr(HyArc) walker = hy_test_solve("simplest-walker", "slope = 0.03");
  g_assert_cmpstr(walker->stop_label, ==, "fell");
  g_autoptr(HyArc) compass = hy_test_solve("compass-gait", "ws = 0.3");
  g_assert_cmpstr(compass->stop_label, ==, "fell");
}

/* Command lines and `set` lines give modes by number too. Such a number keeps its mode, or is refused. */
static void test_numbers_of_modes(void) {
  static const struct {
    const char *model, *assignment, *first_jump;
  } cases[] = {
      {"thermostat", "on = 1", "switch_off"},
      {"thermostat", "on = 0", NULL},
      {"vehicle-on-track", "q = 1", "steer_out"},
      {"vehicle-on-track", "q = -1", NULL},
      {"two-tanks", "hose = 1", "to_second"},
      {"two-tanks", "hose = 2", "to_first"},
      {"switched-unstable", "q = 1", "to_second"},
      {"switched-unstable", "q = 2", "to_first"},
      {"boost-converter", "closed = 1", "switch_opens"},
      {"shaking-table", "riding = 1", "lift_off"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HyModel) model = hy_test_bundled(cases[i].model);
    g_autoptr(HySettings) settings = hy_settings_new(model->system);
    g_autoptr(GError) error = NULL;
    hy_typed_assignment(model, settings, cases[i].assignment, &error);
    g_assert_cmpint(error != NULL, ==, cases[i].first_jump == NULL);
    if (error)
      continue;
    g_autoptr(HyArc) arc = hy_test_solve_settings(settings);
    g_assert_cmpstr(hy_arc_jump_label(arc, 0), ==, cases[i].first_jump);
  }
}

static void test_sample_and_hold(void) {
  g_autoptr(HyArc) arc = hy_test_solve("sample-and-hold", "");
  double p = 1, v = 0;
  g_assert_cmpuint(arc->n_jumps, ==, 13);
  for (gsize k = 0; k < arc->n_jumps; k++) {
    double u = -2 * (p + v);
    hy_assert_close(hy_test_after(arc, k, "u"), u, ACCURACY);
    p += 0.4 * v + 0.08 * u;
    v += 0.4 * u;
  }
}

static void test_packet_loss(void) {
  g_autoptr(HyArc) arc = hy_test_solve("packet-loss", "loss = 0");
  hy_assert_close(hy_test_after(arc, 10, "x"), pow(2 - exp(0.25), 10), ACCURACY);
  g_autoptr(HyArc) cut_off = hy_test_solve("packet-loss", "loss = 1");
  hy_assert_close(hy_test_measure(cut_off, "worst"), exp(5), ACCURACY);

  g_autoptr(HyArc) lossy = hy_test_solve("packet-loss", "a = 0.1; k = 0.2; tspan = [0, 100]");
  double lost = 0;
  for (gsize k = 0; k < lossy->n_jumps; k++)
    lost += hy_test_after(lossy, k, "u") == hy_test_before(lossy, k, "u");
  /* Four standard errors. */
  hy_assert_close(lost / lossy->n_jumps, 0.4, 0.1);
}

static void test_switched_unstable(void) {
  g_autoptr(HyArc) arc = hy_test_solve("switched-unstable", "");
  g_assert_cmpuint(arc->n_jumps, ==, 12);
  for (gsize k = 0; k < arc->n_jumps; k++) {
    hy_assert_close(hy_arc_flow_length(arc, k), G_PI / 4, ACCURACY);
    hy_assert_close(hypot(hy_test_after(arc, k, "x1"), hy_test_after(arc, k, "x2")),
                    pow(2 * exp(-0.7 * G_PI / 4), k + 1), ACCURACY);
  }
}

static void test_priority(void) {
  g_autoptr(HyArc) early = hy_test_solve("priority", "");
  g_autoptr(HyArc) late = hy_test_solve("priority", "priority = flow");
  hy_assert_close(hy_test_before(early, 0, "t"), log(1 / 0.4) / 0.2, ACCURACY);
  hy_assert_close(hy_test_before(late, 0, "t"), log(2 / 0.4) / 0.2, ACCURACY);
}

typedef struct {
  const char *name, *changes;
  guint n_jumps;
  double first, last;
  double state[2]; /* the first two components at the end */
} Figures;

static const Figures from_scipy[] = {
    {"spiking-neuron", "", 22, 3.127055304, 191.6738628, {-74.1565806, -0.9786785436}},
    {"event-triggered", "", 48, 0.0819578573, 7.832489048, {0.003531434896, -0.006818813961}},
    {"vehicle-on-track", "", 10, 0.6489812028, 13.03543221, {9.25938749, 3.822087247}},
    {"boost-converter", "tspan = [0, 7.9]", 67, 0.125, 7.875, {0.6656718968, 10.00374997}},
    {"simplest-walker",
     "theta = 0.2; phi = 0.4; omega = -0.2; swing = -0.016",
     15,
     3.84343575,
     58.2273872,
     {0.01637997543, 0.04199503942}},
    {"compass-gait",
     "stance = -0.22; swing = 0.32; ws = 1.09; ww = 0.38",
     20,
     0.7389358798,
     14.68343379,
     {-0.01066929927, -0.04146368371}},
    /* The script counts the comparator's ten switches as jumps. */
    {"buck-converter", "tspan = [0, 4.1]", 10, 0.4, 4, {12.10392593, 0.5551701522}},
};

static void test_against_scipy(gconstpointer data) {
  const Figures *figures = data;
  g_autoptr(HyArc) arc = hy_test_solve(figures->name, figures->changes);
  g_assert_cmpuint(arc->n_jumps, ==, figures->n_jumps);
  hy_assert_close(hy_test_after(arc, 0, "t"), figures->first, ACCURACY);
  hy_assert_close(hy_test_after(arc, arc->n_jumps - 1, "t"), figures->last, ACCURACY);
  for (guint i = 0; i < 2; i++)
    hy_assert_close(hy_arc_columns(arc, arc->n_rows - 1)[i], figures->state[i], ACCURACY);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/models/two-tanks", test_two_tanks);
  g_test_add_func("/models/sliding-relay", test_sliding_relay);
  g_test_add_func("/models/fireflies", test_fireflies);
  g_test_add_func("/models/drug-dosing", test_drug_dosing);
  g_test_add_func("/models/thermostat", test_thermostat);
  g_test_add_func("/models/sample-and-hold", test_sample_and_hold);
  g_test_add_func("/models/packet-loss", test_packet_loss);
  g_test_add_func("/models/switched-unstable", test_switched_unstable);
  g_test_add_func("/models/stops", test_runs_stop_for_a_reason);
  g_test_add_func("/models/numbers-of-modes", test_numbers_of_modes);
  g_test_add_func("/models/priority", test_priority);
  for (gsize i = 0; i < G_N_ELEMENTS(from_scipy); i++) {
    g_autofree char *path = g_strdup_printf("/models/%s", from_scipy[i].name);
    g_test_add_data_func(path, &from_scipy[i], test_against_scipy);
  }
  return g_test_run();
}
