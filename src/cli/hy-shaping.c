#include "cli/hy-shaping.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/hy-number.h"
#include "model/hy-typed.h"
#include "view/hy-key-text.h"

static HyExit get_range(const HyArguments *arguments, const char *name, double range[2]) {
  range[0] = -INFINITY;
  range[1] = INFINITY;
  HY_TRY(hy_arguments_get_numbers(arguments, name, range, 2));
  if (!(range[0] <= range[1]))
    return hy_complain(HY_EXIT_USAGE, _("--%s takes the lower end first, as in 1,5"), name);
  return HY_EXIT_OK;
}

static HyExit compile_transform(HyShaping *shaping, const char *text, const HyProblem *problem,
                                const HyArc *like) {
  g_autoptr(GError) error = NULL;
  GHashTable *faults = shaping->transform_faults = hy_typed_faults_new();
  const char *const *names = (const char *const *)like->column_names;
  g_autoptr(HyFormula) formula =
      problem ? hy_model_checked_formula(problem->model, problem->inputs, text, faults, &error)
              : hy_columns_checked_formula(names, like->n_columns, text, faults, &error);
  if (!formula)
    return hy_complain_option("transform", error);
  guint count = hy_formula_count(formula) - 1;
  shaping->transform = hy_formula_bind(formula, problem ? problem->inputs->parameters : NULL);
  shaping->transform_names = g_new0(char *, count + 1);
  for (guint i = 0; i < count; i++)
    shaping->transform_names[i] = count == 1 ? g_strdup("y") : g_strdup_printf("y(%u)", i + 1);
  return HY_EXIT_OK;
}

static HyExit find_columns(const HyArc *arc, const char *list, GArray *columns) {
  g_autofree char *valid = g_utf8_make_valid(list, -1);
  g_auto(GStrv) names = hy_list_split(valid);
  if (!names[0])
    return hy_complain(HY_EXIT_USAGE, _("--select takes the names or numbers of columns"));
  g_autoptr(GError) error = NULL;
  for (guint i = 0; names[i]; i++)
    if (!hy_arc_find_columns(arc, names[i], columns, &error))
      return hy_complain_option("select", error);
  return HY_EXIT_OK;
}

static int compare_columns(gconstpointer a, gconstpointer b) {
  const guint first = *(const guint *)a, second = *(const guint *)b;
  return (first > second) - (first < second);
}

static HyExit find_selection(HyShaping *shaping, const char *list, const HyArc *like) {
  shaping->selection = g_array_new(FALSE, FALSE, sizeof(guint));
  if (shaping->transform) {
    g_autoptr(HyArc) transformed = hy_arc_new((const char *const *)shaping->transform_names, NULL, 0);
    return find_columns(transformed, list, shaping->selection);
  }
  HY_TRY(find_columns(like, list, shaping->selection));
  g_autofree gboolean *is_needed = g_new0(gboolean, like->n_columns);
  gboolean has_state = FALSE;
  for (guint i = 0; i < shaping->selection->len; i++) {
    const guint column = g_array_index(shaping->selection, guint, i);
    is_needed[column] = TRUE;
    has_state |= column < like->n_states;
  }
  /* An arc with no state has no limit at a Zeno point, for its outputs to stand beside. */
  is_needed[0] |= !has_state;
  for (guint column = 0; column < like->n_columns; column++)
    if (is_needed[column])
      g_array_append_val(shaping->needed, column);
  if (shaping->needed->len == like->n_columns)
    g_array_set_size(shaping->needed, 0);
  return HY_EXIT_OK;
}

HyExit hy_shaping_init(HyShaping *shaping, const HyArguments *arguments, const HyProblem *problem,
                       const HyArc *like) {
  HY_TRY(get_range(arguments, "restrict-t", shaping->domain.t));
  HY_TRY(get_range(arguments, "restrict-j", shaping->domain.j));
  shaping->is_restricted =
      hy_arguments_get(arguments, "restrict-t") || hy_arguments_get(arguments, "restrict-j");
  HY_TRY(hy_arguments_get_positive(arguments, "resample", &shaping->step));
  shaping->needed = g_array_new(FALSE, FALSE, sizeof(guint));
  const char *transform = hy_arguments_get(arguments, "transform");
  if (transform)
    HY_TRY(compile_transform(shaping, transform, problem, like));
  const char *selection = hy_arguments_get(arguments, "select");
  return selection ? find_selection(shaping, selection, like) : HY_EXIT_OK;
}

void hy_shaping_clear(HyShaping *shaping) {
  g_clear_pointer(&shaping->transform, hy_bound_formula_free);
  g_clear_pointer(&shaping->transform_faults, g_hash_table_unref);
  g_clear_pointer(&shaping->transform_names, g_strfreev);
  g_clear_pointer(&shaping->selection, g_array_unref);
  g_clear_pointer(&shaping->needed, g_array_unref);
}

static HyExit replace(HyArc **arc, HyArc *result, GError *const *error) {
  if (!result)
    return hy_complain(HY_EXIT_FAILURE, "%s", (*error)->message);
  hy_arc_unref(*arc);
  *arc = result;
  return HY_EXIT_OK;
}

static HyExit restrict_domain(const HyShaping *shaping, HyArc **arc) {
  g_autoptr(HyArc) whole = hy_arc_ref(*arc);
  g_autoptr(GError) error = NULL;
  HY_TRY(replace(arc, hy_arc_restrict(whole, shaping->domain, &error), &error));
  if ((*arc)->n_rows > 0 || whole->n_rows == 0)
    return HY_EXIT_OK;
  gsize last = whole->n_rows - 1;
  return hy_complain(
      HY_EXIT_USAGE,
      _("the restriction leaves nothing of the arc, which has t from %s to %s and j from %s to %s"),
      HY_ROUNDED(hy_arc_t(whole, 0), 6), HY_ROUNDED(hy_arc_t(whole, last), 6),
      HY_ROUNDED(hy_arc_j(whole, 0), 16), HY_ROUNDED(hy_arc_j(whole, last), 16));
}

typedef struct {
  HyBoundFormula *formula;
  guint count, first_fault;
  double *results; /* and after them the number of a fault */
} Transform;

static void run_transform(double t, double j, const double *columns, double *results, gpointer data) {
  Transform *transform = data;
  hy_bound_formula_run(transform->formula, t, j, columns, transform->results);
  memcpy(results, transform->results, transform->count * sizeof(double));
  if (!transform->first_fault && transform->results[transform->count] > 0)
    transform->first_fault = (guint)transform->results[transform->count];
}

static HyExit apply_transform(const HyShaping *shaping, HyArc **arc) {
  guint count = g_strv_length(shaping->transform_names);
  g_autofree double *results = g_new(double, count + 1);
  Transform transform = {shaping->transform, count, 0, results};
  HyColumns columns = {(const char *const *)shaping->transform_names, NULL, run_transform, &transform};
  g_autoptr(GError) error = NULL;
  HY_TRY(replace(arc, hy_arc_replace_columns(*arc, &columns, &error), &error));
  const HyDiagnostic *fault =
      g_hash_table_lookup(shaping->transform_faults, GUINT_TO_POINTER(transform.first_fault));
  if (!fault)
    return HY_EXIT_OK;
  /* Typed text has no file name before its line and column. */
  g_autofree char *text = hy_diagnostic_format(fault);
  hy_remark("%s%s", fault->span.source && !*hy_source_name(fault->span.source) ? "--transform" : "", text);
  return HY_EXIT_USAGE;
}

static HyExit apply_selection(const HyShaping *shaping, HyArc **arc) {
  g_autoptr(GArray) selection = g_array_copy(shaping->selection);
  guint *columns = (guint *)selection->data;
  const gboolean is_narrow = (*arc)->n_columns == shaping->needed->len;
  for (guint i = 0; is_narrow && i < selection->len; i++)
    g_array_binary_search(shaping->needed, &g_array_index(shaping->selection, guint, i), compare_columns,
                          &columns[i]);
  g_autoptr(GError) error = NULL;
  return replace(arc, hy_arc_select(*arc, columns, selection->len, &error), &error);
}

HyExit hy_shaping_apply(const HyShaping *shaping, HyArc **arc) {
  g_autoptr(GError) error = NULL;
  if (shaping->is_restricted)
    HY_TRY(restrict_domain(shaping, arc));
  if (shaping->step > 0)
    HY_TRY(replace(arc, hy_arc_resample(*arc, shaping->step, &error), &error));
  if (shaping->transform)
    HY_TRY(apply_transform(shaping, arc));
  return shaping->selection ? apply_selection(shaping, arc) : HY_EXIT_OK;
}
