#include "arc/hy-arc-files.h"
#include "arc/hy-arc-summary.h"
#include "sweep/hy-sweep-plan.h"

static gboolean varies_state(const HySweepPlan *plan, guint slot) {
  for (guint i = 0; i < plan->n_axes; i++)
    if (plan->axes[i].kind == HY_SLOT_INITIAL_STATE && plan->axes[i].slot == slot)
      return TRUE;
  return FALSE;
}

void hy_sweep_write_header(const HySweepPlan *plan, HyOutput *output) {
  const HySystem *system = hy_settings_system(plan->settings);
  g_auto(GStrv) parameters = hy_variables_slot_names(&system->parameters);
  g_auto(GStrv) states = hy_variables_slot_names(&system->states);
  g_auto(GStrv) outputs = hy_variables_slot_names(&system->outputs);
  for (guint i = 0; i < plan->n_axes; i++) {
    const HySweepAxis *axis = &plan->axes[i];
    hy_csv_write_text(output, (axis->kind == HY_SLOT_PARAMETER ? parameters : states)[axis->slot]);
    hy_output_print(output, ",");
  }
  hy_output_print(output, plan->n_seeds ? "seed," : "");
  hy_output_print(output, "termination_cause,jump_count,tf,zeno_time");
  for (guint i = 0; states[i]; i++) {
    g_autofree char *name = g_strconcat(states[i], varies_state(plan, i) ? "_final" : "", NULL);
    hy_output_print(output, ",");
    hy_csv_write_text(output, name);
  }
  for (guint i = 0; outputs[i]; i++) {
    hy_output_print(output, ",");
    hy_csv_write_text(output, outputs[i]);
  }
  hy_output_print(output, plan->finds_exponent ? ",lyapunov_exponent\n" : "\n");
}

gboolean hy_sweep_write_row(const HySweepPlan *plan, const HySweepRun *run, HyOutput *output) {
  for (guint i = 0; i < plan->n_axes + (plan->n_seeds > 0); i++) {
    hy_output_print_number(output, i < plan->n_axes ? run->values[i] : (double)run->seed);
    hy_output_print(output, ",");
  }
  hy_output_print(output, hy_cause_name(run->cause));
  double figures[] = {(double)run->jump_count, run->tf, run->zeno_time};
  hy_csv_write_numbers(output, figures, G_N_ELEMENTS(figures));
  hy_csv_write_numbers(output, run->final, hy_sweep_column_count(plan));
  hy_csv_write_numbers(output, &run->exponent, plan->finds_exponent ? 1 : 0);
  return hy_output_print(output, "\n");
}
