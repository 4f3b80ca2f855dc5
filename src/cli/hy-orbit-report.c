#include "cli/hy-orbit-report.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/hy-json.h"
#include "base/hy-number.h"
#include "cli/hy-typesetting.h"

#define DIGITS 7
#define MAX_MULTIPLIERS_SHOWN 12
/* Under this, a multiplier's digits are the integrator's errors. */
#define NEGLIGIBLE 1e-9

static const HyBranchPoint *point_of(const HyBranch *branch, guint number) {
  return &g_array_index(branch->points, HyBranchPoint, number);
}

GStrv hy_orbit_report_notes(const HyOrbit *orbit, const HyBranch *branch, const char *name) {
  g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
  g_strv_builder_addv(notes, (const char **)orbit->notes);
  if (branch && branch->level_drifts)
    g_strv_builder_add(notes,
                       _("A quantity is conserved, and its value may drift along the branch. Make that "
                         "quantity an output to have it kept."));
  g_autofree char *end = branch ? hy_branch_describe_end(branch, name) : NULL;
  if (branch && branch->end != HY_BRANCH_REACHED)
    g_strv_builder_add(notes, end);
  return g_strv_builder_end(notes);
}

static void append_multipliers(GString *text, const HyOrbit *orbit) {
  HyTextTable table = hy_text_table_new(2);
  if (orbit->n_multipliers > 0)
    hy_text_table_add(&table, _("Multiplier"), _("modulus"));
  for (guint i = 0; i < MIN(orbit->n_multipliers, MAX_MULTIPLIERS_SHOWN); i++) {
    const double complex value = cabs(orbit->multipliers[i]) < NEGLIGIBLE ? 0 : orbit->multipliers[i];
    g_autofree char *both =
        g_strdup_printf("%s %c %si", HY_ROUNDED(creal(value), DIGITS), cimag(value) < 0 ? '-' : '+',
                        HY_ROUNDED(fabs(cimag(value)), DIGITS));
    hy_text_table_add(&table, cimag(value) != 0 ? both : HY_ROUNDED(creal(value), DIGITS),
                      HY_ROUNDED(cabs(value), DIGITS));
  }
  if (orbit->n_multipliers > MAX_MULTIPLIERS_SHOWN)
    hy_text_table_add(&table, "…", NULL);
  hy_text_table_finish(&table, text);
}

static void append_branch(GString *text, const HyBranch *branch, const char *name) {
  g_autofree char *end = hy_branch_describe_end(branch, name);
  g_string_append_c(text, '\n');
  hy_append_paragraph(text, "", end);
  HyTextTable table = hy_text_table_new(3);
  for (guint i = 0; i < branch->points->len; i++) {
    const HyBranchPoint *point = point_of(branch, i);
    if (!point->bifurcation)
      continue;
    if (table.cells->len == 0)
      hy_text_table_add(&table, _("Bifurcation"), name, _("period"));
    hy_text_table_add(&table, hy_bifurcation_title(point->bifurcation), HY_ROUNDED(point->value, DIGITS),
                      HY_ROUNDED(point->orbit->period, DIGITS));
  }
  if (table.cells->len == 0)
    hy_append_paragraph(text, "", _("No bifurcation was met on the way."));
  hy_text_table_finish(&table, text);
}

char *hy_orbit_report_words(const HyOrbit *orbit, const HyBranch *branch, const char *name) {
  GString *text = g_string_new(NULL);
  g_autofree char *cycle = hy_orbit_describe(orbit);
  g_string_append_printf(text, _("Found %s. It closes to within %s.\n"), cycle,
                         HY_ROUNDED(orbit->residual, 1));
  if (orbit->n_conserved > 0)
    hy_append_paragraph(text, "", _("It is one of a family, along which a conserved quantity changes."));
  append_multipliers(text, orbit);
  if (branch)
    append_branch(text, branch, name);
  return g_string_free(text, FALSE);
}

static void write_multiplier(HyOutput *output, const void *multipliers, gsize index) {
  const double complex value = ((const double complex *)multipliers)[index];
  hy_json_number_after(output, "[", creal(value) + 0.0);
  hy_json_number_after(output, ", ", cimag(value) + 0.0);
  hy_output_print(output, "]");
}

static void write_bifurcation(HyOutput *output, const void *points, gsize index) {
  const HyBranchPoint *point = ((const HyBranchPoint *const *)points)[index];
  hy_json_string_after(output, "{\"kind\": ", hy_bifurcation_name(point->bifurcation));
  hy_json_number_after(output, ", \"value\": ", point->value);
  hy_json_number_after(output, ", \"period\": ", point->orbit->period);
  hy_output_print(output, "}");
}

static void write_note(HyOutput *output, const void *notes, gsize index) {
  hy_json_string(output, ((const char *const *)notes)[index]);
}

#define KEY(name) ",\n  \"" name "\": "

static void write_branch(HyOutput *output, const HyBranch *branch) {
  g_autoptr(GPtrArray) marked = g_ptr_array_new();
  for (guint i = 0; i < branch->points->len; i++)
    if (point_of(branch, i)->bifurcation)
      g_ptr_array_add(marked, (gpointer)point_of(branch, i));
  hy_json_list_after(output, KEY("bifurcations"), write_bifurcation, marked->pdata, marked->len);
  hy_json_string_after(output, KEY("branch_end") "{\"reason\": ", hy_branch_end_name(branch->end));
  hy_json_number_after(output, ", \"value\": ", point_of(branch, branch->points->len - 1)->value);
  hy_output_print(output, "}");
}

char *hy_orbit_report_json(const HyOrbit *orbit, const HyBranch *branch, GStrv notes) {
  GString *text = g_string_new(NULL);
  g_autoptr(HyOutput) output = hy_output_new_string(text);
  hy_json_number_after(output, "\"period\": ", orbit->period);
  hy_json_number_after(output, KEY("t0"), orbit->points[HY_ARC_T]);
  hy_json_list_after(output, KEY("multipliers"), write_multiplier, orbit->multipliers, orbit->n_multipliers);
  hy_output_print(output, orbit->is_stable ? KEY("stable") "true" : KEY("stable") "false");
  hy_json_number_after(output, KEY("conserved_count"), orbit->n_conserved);
  hy_json_number_after(output, KEY("residual"), orbit->residual);
  if (branch)
    write_branch(output, branch);
  hy_json_list_after(output, KEY("notes"), write_note, notes, g_strv_length(notes));
  hy_output_commit(output, NULL);
  return g_string_free(text, FALSE);
}
