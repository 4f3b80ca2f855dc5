#include "view/hy-bundle.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "view/hy-key-text.h"
#include "view/hy-view-kinds.h"

#define MAX_KEPT_BYTES ((gsize)500 * 1000 * 1000)
#define PART_MICROSECONDS 100000

static gboolean read_axis(const char *text, const HySolution *solution, HySweepAxis *axis,
                          GPtrArray *problems) {
  const HySystem *system = solution->model->system;
  g_autoptr(GError) error = NULL;
  if (!hy_vary_parse(solution->model, solution->settings, text, axis, &error)) {
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "bundlefrom", _("in “%s”: %s"), "bundlefrom",
                         error->message);
    return FALSE;
  }
  if (isnan(axis->from))
    *axis = hy_varied_axis(solution, hy_varied_number(system, axis), 0);
  hy_varied_keep_to_names(system, axis);
  return TRUE;
}

/* The axes that have no count share what the others leave. */
static double count_grid(HyBundleSetup *setup) {
  double count = 1;
  guint n_free = 0;
  for (guint i = 0; i < setup->n_axes; i++) {
    n_free += setup->axes[i].count == 0;
    count *= (double)MAX(setup->axes[i].count, 1);
  }
  for (guint i = 0; i < setup->n_axes; i++) {
    if (setup->axes[i].count > 0)
      continue;
    setup->axes[i].count = (guint64)fmax(floor(pow(setup->count / count, 1.0 / n_free--) + 1e-9), 2);
    count *= (double)setup->axes[i].count;
  }
  return count;
}

HyBundleSetup hy_bundle_setup_read(const HyView *view, const HySolution *solution, GPtrArray *problems) {
  HyBundleSetup setup = {view->bundle, .spread = view->bundlespread};
  for (; view->bundlefrom[setup.n_axes]; setup.n_axes++) {
    if (setup.n_axes == HY_MAX_BUNDLE_AXES) {
      hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "bundlefrom",
                           _("a bundle varies at most %d values"), HY_MAX_BUNDLE_AXES);
      return (HyBundleSetup){0};
    }
    if (!read_axis(view->bundlefrom[setup.n_axes], solution, &setup.axes[setup.n_axes], problems))
      return (HyBundleSetup){0};
  }
  if (setup.count == 0 || setup.n_axes == 0 || setup.spread != HY_SPREAD_GRID)
    return setup;
  double count = count_grid(&setup);
  if (count > HY_MAX_BUNDLE)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "bundlefrom",
                         _("a bundle has at most %d solutions; give smaller counts"), HY_MAX_BUNDLE);
  setup.count = count > HY_MAX_BUNDLE ? 0 : (guint)count;
  return setup;
}

char *hy_bundle_format_box(const HySystem *system, const guint states[2], const HyRange sides[2]) {
  g_auto(GStrv) names = hy_variables_slot_names(&system->states);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < 2; i++) {
    int digits =
        hy_digits_for(MAX(fabs(sides[i].low), fabs(sides[i].high)), (sides[i].high - sides[i].low) / 100);
    g_string_append_printf(text, "%s%s=%s:%s", i > 0 ? ", " : "", names[states[i]],
                           HY_ROUNDED(sides[i].low, digits), HY_ROUNDED(sides[i].high, digits));
  }
  return g_string_free(text, FALSE);
}

static gboolean is_grid(const HyBundleSetup *setup) {
  return setup->n_axes > 0 && setup->spread == HY_SPREAD_GRID;
}

/* The digits of the number, mirrored at the point. With a prime base for each axis these are Halton's points,
 * which fill a box evenly however many are taken. */
static double radical_inverse(guint number, guint base) {
  double share = 0;
  for (guint power = base; number > 0; number /= base, power *= base)
    share += (double)(number % base) / power;
  return share;
}

static double value_of(const HyBundle *bundle, guint member, guint place) {
  static const guint primes[HY_MAX_BUNDLE_AXES] = {2, 3, 5, 7, 11, 13, 17, 19};
  const HyBundleSetup *setup = &bundle->setup;
  const HySweepAxis *axis = &setup->axes[place];
  if (is_grid(setup)) {
    for (guint i = place + 1; i < setup->n_axes; i++)
      member /= setup->axes[i].count;
    return hy_sweep_axis_value(axis, member % axis->count);
  }
  double share = radical_inverse(member + 1, primes[place]);
  if (hy_varied_variable(bundle->solution->model->system, axis)->value_names)
    return hy_sweep_axis_value(axis, (guint64)(share * (double)axis->count));
  return axis->logarithmic ? axis->from * pow(axis->to / axis->from, share)
                           : (1 - share) * axis->from + share * axis->to;
}

static double seed_of(const HyBundle *bundle, guint member) {
  return (double)(bundle->solution->inputs->options.seed + member);
}

void hy_bundle_apply(const HyBundle *bundle, guint member, HySettings *settings) {
  const HyBundleSetup *setup = &bundle->setup;
  if (!is_grid(setup))
    hy_settings_set_option(settings, HY_OPTION_SEED,
                           (HyOptionValue){NULL, &(double){seed_of(bundle, member)}, 1}, NULL);
  for (guint i = 0; i < setup->n_axes; i++)
    hy_settings_set(settings, setup->axes[i].kind, setup->axes[i].slot, value_of(bundle, member, i));
}

char *hy_bundle_readout(const HyBundle *bundle, guint member) {
  const HySystem *system = bundle->solution->model->system;
  if (bundle->setup.n_axes == 0)
    return g_strdup_printf("seed = %s", HY_ROUNDED(seed_of(bundle, member), 17));
  g_auto(GStrv) names = hy_varied_names(system);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < bundle->setup.n_axes; i++) {
    const HySweepAxis *axis = &bundle->setup.axes[i];
    double value = value_of(bundle, member, i);
    const char *word = hy_variable_value_name(hy_varied_variable(system, axis), value);
    g_string_append_printf(text, "%s%s%s = %s", i > 0 ? "\u2003" : "", names[hy_varied_number(system, axis)],
                           axis->kind == HY_SLOT_PARAMETER ? "" : "(0)", word ? word : HY_ROUNDED(value, 6));
  }
  return g_string_free(text, FALSE);
}

/* A sweep has no axis for the points of a box. So it runs over seeds, and each run makes its settings anew,
 * with the point that goes with its seed. */
static gboolean place_in_box(gconstpointer data, HySettings *settings, GError **error) {
  const HyBundle *bundle = data;
  const HySettings *own = bundle->solution->settings;
  const HyInputs *inputs = bundle->solution->inputs;
  HyOptionValue given;
  guint member = hy_settings_get_option(settings, HY_OPTION_SEED, &given)
                     ? (guint)(given.numbers[0] - seed_of(bundle, 0))
                     : 0;
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    if (hy_settings_get_option(own, option, &given))
      hy_settings_set_option(settings, option, given, NULL);
  double value;
  for (HySlotKind kind = HY_SLOT_PARAMETER; kind <= HY_SLOT_INITIAL_STATE; kind++)
    for (guint slot = 0; slot < (kind == HY_SLOT_PARAMETER ? inputs->n_parameters : inputs->n_states); slot++)
      if (hy_settings_get(own, kind, slot, &value))
        hy_settings_set(settings, kind, slot, value);
  hy_bundle_apply(bundle, member, settings);
  return TRUE;
}

static char *write_label(const HyBundleSetup *setup, guint count) {
  if (count < setup->count)
    return g_strdup_printf(_("%u of %u solutions"), count, setup->count);
  return g_strdup_printf(setup->n_axes == 0
                             ? g_dngettext(GETTEXT_PACKAGE, "%u seed", "%u seeds", count)
                             : g_dngettext(GETTEXT_PACKAGE, "%u solution", "%u solutions", count),
                         count);
}

static HyBundle *copy_so_far(const HyBundle *growing) {
  HyBundle *bundle = g_atomic_rc_box_new(HyBundle);
  *bundle = (HyBundle){hy_solution_ref(growing->solution), growing->setup, hy_recipe_ref(growing->recipe),
                       g_ptr_array_new_full(growing->members->len, (GDestroyNotify)hy_arc_index_unref),
                       write_label(&growing->setup, growing->members->len)};
  for (guint i = 0; i < growing->members->len; i++)
    g_ptr_array_add(bundle->members, hy_arc_index_ref(growing->members->pdata[i]));
  return bundle;
}

typedef struct {
  HyBundle growing;
  const HyWatch *watch;
  gsize kept_bytes;
  gint64 last_part;
} Solving;

/* An expression reads the member's own parameters, which its seed may have drawn. */
static HyArcIndex *derive_member(const HyBundle *bundle, guint member, HyArc *arc) {
  g_autoptr(HyArcIndex) index = hy_arc_index_new(arc);
  if (hy_recipe_is_plain(bundle->recipe, &(HyArcOrigin){NULL, arc, index}))
    return g_steal_pointer(&index);
  g_autoptr(HySettings) settings = hy_settings_copy(bundle->solution->settings);
  hy_bundle_apply(bundle, member, settings);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  if (!inputs)
    return g_steal_pointer(&index);
  g_autoptr(HySolution) solution = hy_solution_new(bundle->solution->model, settings, inputs, index, NULL);
  g_autoptr(HyDerived) derived = hy_derive(&(HyArcOrigin){solution, arc, index}, bundle->recipe);
  return hy_arc_index_ref(derived->index);
}

static gboolean receive(const HySweepRun *run, gpointer data) {
  Solving *solving = data;
  HyBundle *bundle = &solving->growing;
  const HyArc *own = bundle->solution->arc;
  g_autoptr(HyArc) arc = run->arc ? hy_arc_ref(run->arc)
                                  : hy_arc_new((const char *const *)own->column_names, NULL, own->n_states);
  g_ptr_array_add(bundle->members, derive_member(bundle, bundle->members->len, arc));
  solving->kept_bytes += arc->n_rows * arc->stride * sizeof(double);
  hy_watch_report(solving->watch, (double)bundle->members->len / bundle->setup.count);
  if (solving->watch->take_part && g_get_monotonic_time() - solving->last_part > PART_MICROSECONDS) {
    solving->last_part = g_get_monotonic_time();
    solving->watch->take_part(copy_so_far(bundle), solving->watch->data);
  }
  return solving->kept_bytes <= MAX_KEPT_BYTES;
}

/* The columns of the view, without its functions. */
static HyRecipe *recipe_for_members(const HyView *view) {
  g_autoptr(HyRecipe) whole = hy_recipe_of_view(view);
  HyRecipe *recipe = hy_recipe_new((const char *const *)whole->terms, whole->domain);
  recipe->withheld = whole->withheld;
  return recipe;
}

gboolean hy_view_has_bundle(const HyView *view) {
  return view->bundle > 0 && view->kind->traits & HY_VIEW_OF_ARCS && view->kind->plot != HY_PLOT_ZENO;
}

HyBundle *hy_bundle_solve(HySolution *solution, const HyView *view, const HyWatch *watch) {
  HyBundleSetup setup = hy_bundle_setup_read(view, solution, NULL);
  if (setup.count == 0 || !hy_view_has_bundle(view))
    return NULL;
  g_autoptr(HyRecipe) recipe = recipe_for_members(view);
  g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func((GDestroyNotify)hy_arc_index_unref);
  Solving solving = {{solution, setup, recipe, members}, watch, .last_part = g_get_monotonic_time()};
  g_autoptr(GPtrArray) changes = g_ptr_array_new();
  g_ptr_array_add(changes, &solving.growing);
  HySweepPlan plan = {
      .settings = solution->settings,
      .axes = setup.axes,
      .n_axes = is_grid(&setup) ? setup.n_axes : 0,
      .n_seeds = is_grid(&setup) ? 0 : setup.count,
      .keep = HY_SWEEP_KEEP_SKETCH,
      .changes = setup.n_axes > 0 && !is_grid(&setup) ? changes : NULL,
      .apply_change = place_in_box,
  };
  hy_sweep_run(&plan, receive, &solving, watch->cancellable);
  return g_cancellable_is_cancelled(watch->cancellable) ? NULL : copy_so_far(&solving.growing);
}

HyBundle *hy_bundle_ref(HyBundle *bundle) {
  return g_atomic_rc_box_acquire(bundle);
}

static void bundle_clear(gpointer data) {
  HyBundle *bundle = data;
  hy_solution_unref(bundle->solution);
  hy_recipe_unref(bundle->recipe);
  g_ptr_array_unref(bundle->members);
  g_free(bundle->label);
}

void hy_bundle_unref(HyBundle *bundle) {
  g_atomic_rc_box_release_full(bundle, bundle_clear);
}

static gboolean asks_for(const HyView *view, const HySolution *solution, const HyBundleSetup *wanted,
                         const HyRecipe *wanted_recipe) {
  HyBundleSetup setup = hy_bundle_setup_read(view, solution, NULL);
  g_autoptr(HyRecipe) recipe = recipe_for_members(view);
  gboolean same = hy_recipe_equal(wanted_recipe, recipe) && wanted->count == setup.count &&
                  wanted->n_axes == setup.n_axes && wanted->spread == setup.spread;
  for (guint i = 0; same && i < setup.n_axes; i++)
    same = hy_sweep_axis_equal(&wanted->axes[i], &setup.axes[i]);
  return same;
}

gboolean hy_bundles_agree(const HySolution *solution, const HyView *a, const HyView *b) {
  HyBundleSetup setup = hy_bundle_setup_read(a, solution, NULL);
  g_autoptr(HyRecipe) recipe = recipe_for_members(a);
  return asks_for(b, solution, &setup, recipe);
}

gboolean hy_bundle_answers(const HyBundle *bundle, const HySolution *solution, const HyView *view) {
  return bundle->solution == solution && asks_for(view, solution, &bundle->setup, bundle->recipe);
}
