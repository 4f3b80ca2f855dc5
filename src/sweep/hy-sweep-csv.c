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
  hy_output_print(output, system->stops->len > 0 ? "termination_cause,stop_label" : "termination_cause");
  hy_output_print(output, ",jump_count,tf,zeno_time");
  for (guint i = 0; states[i]; i++) {
    g_autofree char *name = g_strconcat(states[i], varies_state(plan, i) ? "_final" : "", NULL);
    hy_csv_write_next_text(output, name);
  }
  for (guint i = 0; outputs[i]; i++)
    hy_csv_write_next_text(output, outputs[i]);
  for (guint i = 0; i < system->measures->len; i++)
    hy_csv_write_next_text(output, g_array_index(system->measures, HyMeasureDefinition, i).name);
  g_autoptr(GArray) drawn = hy_sweep_list_drawn(plan);
  for (guint i = 0; i < drawn->len; i++)
    hy_csv_write_next_text(output, parameters[g_array_index(drawn, guint, i)]);
  hy_output_print(output, plan->finds_exponent ? ",lyapunov_exponent" : "");
  hy_output_print(output, plan->finds_period ? ",period\n" : "\n");
}

gboolean hy_sweep_write_row(const HySweepPlan *plan, const HySweepRun *run, HyOutput *output) {
  for (guint i = 0; i < plan->n_axes + (plan->n_seeds > 0); i++) {
    hy_output_print_number(output, i < plan->n_axes ? run->values[i] : (double)run->seed);
    hy_output_print(output, ",");
  }
  const HySystem *system = hy_settings_system(plan->settings);
  hy_output_print(output, hy_cause_name(run->cause));
  hy_output_print(output, system->stops->len > 0 ? "," : "");
  if (run->stop_label)
    hy_csv_write_text(output, run->stop_label);
  double figures[] = {(double)run->jump_count, run->tf, run->zeno_time};
  hy_csv_write_numbers(output, figures, G_N_ELEMENTS(figures));
  hy_csv_write_numbers(output, run->final, hy_sweep_column_count(plan));
  hy_csv_write_numbers(output, run->measures, system->measures->len);
  hy_csv_write_numbers(output, run->drawn, run->n_drawn);
  hy_csv_write_numbers(output, &run->exponent, plan->finds_exponent ? 1 : 0);
  hy_csv_write_numbers(output, &run->period, plan->finds_period ? 1 : 0);
  return hy_output_print(output, "\n");
}
