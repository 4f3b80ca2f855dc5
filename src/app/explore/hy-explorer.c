#include "app/explore/hy-explorer.h"

#include <glib/gi18n-lib.h>

#include "app/explore/hy-stored-run.h"
#include "app/explore/hy-view-keys.h"
#include "base/hy-output.h"
#include "base/hy-text.h"

/* Of a larger state only the first few components are shown, until the user chooses. */
#define LARGEST_WHOLE_STATE 6
#define FIRST_FEW 4
/* Its source, name, pin and colour, and whether it is shown. */
#define STORED_RUN "(mvmsuub)"

struct _HyExplorer {
  GObject parent;
  HyDocument *document;
  GPtrArray *runs;
  HyRecipe *recipe;
  guint last_serial, last_pin;
  gboolean is_deriving;
};

G_DEFINE_FINAL_TYPE(HyExplorer, hy_explorer, G_TYPE_OBJECT)

enum {
  CHANGED,
  RUNS_CHANGED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

typedef struct {
  guint serial;
  HyArcOrigin origin;
  HyRecipe *recipe;
} Order;

static void order_free(gpointer data) {
  Order *order = data;
  hy_arc_origin_clear(&order->origin);
  hy_recipe_unref(order->recipe);
  g_free(order);
}

static gboolean lags(HyExplorer *self, const HyPlotRun *run) {
  return run->shown && run->origin.arc &&
         !(run->derived && run->derived->origin.arc == run->origin.arc &&
           run->derived->recipe == self->recipe);
}

static void set_derived(HyPlotRun *run, HyDerived *derived) {
  g_clear_pointer(&run->derived, hy_derived_unref);
  run->derived = derived;
}

static void derive_in_thread(GTask *task, gpointer self, gpointer data, GCancellable *cancellable) {
  const Order *order = data;
  g_task_return_pointer(task, hy_derive(&order->origin, order->recipe), (GDestroyNotify)hy_derived_unref);
}

static void catch_up(HyExplorer *self);

static void on_derived(GObject *unused, GAsyncResult *result, gpointer data) {
  g_autoptr(HyExplorer) self = data;
  const Order *order = g_task_get_task_data(G_TASK(result));
  g_autoptr(HyDerived) derived = g_task_propagate_pointer(G_TASK(result), NULL);
  self->is_deriving = FALSE;
  for (guint i = 0; i < self->runs->len; i++) {
    HyPlotRun *run = self->runs->pdata[i];
    if (run->serial == order->serial && lags(self, run))
      set_derived(run, hy_derived_ref(derived));
  }
  catch_up(self);
}

static void start_deriving(HyExplorer *self, const HyPlotRun *run) {
  Order *order = g_new(Order, 1);
  *order = (Order){run->serial, hy_arc_origin_copy(&run->origin), hy_recipe_ref(self->recipe)};
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_derived, g_object_ref(self));
  g_task_set_task_data(task, order, order_free);
  g_task_run_in_thread(task, derive_in_thread);
  self->is_deriving = TRUE;
}

/* The newest solution comes last, since a slider may never let it rest. */
static void catch_up(HyExplorer *self) {
  for (guint i = self->runs->len; i-- > 0;) {
    HyPlotRun *run = self->runs->pdata[i];
    if (!lags(self, run))
      continue;
    if (hy_recipe_is_plain(self->recipe, &run->origin))
      set_derived(run, hy_derive(&run->origin, self->recipe));
    else if (!self->is_deriving)
      start_deriving(self, run);
  }
  g_signal_emit(self, signals[CHANGED], 0);
}

static void read_limits(HyDocument *document, const char *key, double limits[2]) {
  hy_key_get_numbers(document, key, limits, 2);
  limits[0] = isnan(limits[0]) ? -INFINITY : limits[0];
  limits[1] = isnan(limits[1]) ? INFINITY : limits[1];
}

static void read_recipe(HyExplorer *self) {
  static const char *const keys[] = {"show", "phase", "color"};
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_auto(GStrv) terms = hy_key_dup_list(self->document, keys[i]);
    g_strv_builder_addv(builder, (const char **)terms);
  }
  g_auto(GStrv) terms = g_strv_builder_end(builder);
  HyDomain domain;
  read_limits(self->document, "trange", domain.t);
  read_limits(self->document, "jrange", domain.j);
  g_clear_pointer(&self->recipe, hy_recipe_unref);
  self->recipe = hy_recipe_new((const char *const *)terms, domain);
}

static void on_view_changed(HyExplorer *self, const char *key) {
  static const char *const recipe_keys[] = {"show", "phase", "color", "trange", "jrange", NULL};
  if (g_strv_contains(recipe_keys, key))
    read_recipe(self);
  catch_up(self);
}

static void on_solution_changed(HyExplorer *self) {
  HySolution *solution = hy_document_get_solution(self->document);
  HyPlotRun *current = self->runs->pdata[0];
  hy_arc_origin_clear(&current->origin);
  if (solution) {
    current->origin = hy_arc_origin_copy(&(HyArcOrigin){solution, solution->arc, solution->index});
  } else {
    set_derived(current, NULL);
    current->serial = ++self->last_serial;
  }
  hy_plot_runs_compare(self->runs);
  catch_up(self);
}

static void announce_runs(HyExplorer *self) {
  hy_plot_runs_compare(self->runs);
  g_signal_emit(self, signals[RUNS_CHANGED], 0);
  catch_up(self);
}

static guint unused_color(HyExplorer *self) {
  guint used = 0;
  for (guint i = 0; i < self->runs->len; i++)
    used |= 1U << ((HyPlotRun *)self->runs->pdata[i])->color;
  return g_bit_nth_lsf(~used, -1);
}

static HyPlotRun *add_run(HyExplorer *self) {
  if (self->runs->len == HY_MAX_RUNS) {
    hy_document_toast(self->document, _("At most %d runs can be compared. Remove one first."), HY_MAX_RUNS);
    return NULL;
  }
  HyPlotRun *run = g_new(HyPlotRun, 1);
  *run = (HyPlotRun){.serial = ++self->last_serial, .color = unused_color(self), .shown = TRUE};
  g_ptr_array_add(self->runs, run);
  return run;
}

void hy_explorer_reset_runs(HyExplorer *self) {
  /* Widgets point to the older runs until they hear of the new. */
  GPtrArray *older = self->runs;
  self->runs = g_ptr_array_new_with_free_func((GDestroyNotify)hy_plot_run_free);
  self->last_pin = 0;
  add_run(self);
  read_recipe(self);
  g_signal_emit(self, signals[RUNS_CHANGED], 0);
  on_solution_changed(self);
  g_clear_pointer(&older, g_ptr_array_unref);
}

void hy_explorer_pin(HyExplorer *self) {
  const HyPlotRun *current = self->runs->pdata[0];
  HyPlotRun *run = current->origin.arc ? add_run(self) : NULL;
  if (!run)
    return;
  run->pin = ++self->last_pin;
  run->source = hy_run_source_of_solution(current->origin.solution);
  run->origin = hy_arc_origin_copy(&current->origin);
  run->derived = current->derived ? hy_derived_ref(current->derived) : NULL;
  announce_runs(self);
}

static gboolean are_comparable(const HyArc *a, const HyArc *b) {
  for (guint i = 0; i < MIN(b->n_columns, 100); i++)
    if (g_strv_contains((const char *const *)a->column_names, b->column_names[i]))
      return TRUE;
  return b->n_columns <= a->n_columns;
}

void hy_explorer_add_arc(HyExplorer *self, HyArcIndex *index, const char *path) {
  HyPlotRun *current = self->runs->pdata[0], *run = add_run(self);
  if (!run)
    return;
  run->origin = hy_arc_origin_copy(&(HyArcOrigin){NULL, hy_arc_index_arc(index), index});
  run->source = hy_run_source_of_file(path);
  run->name = g_filename_display_basename(path);
  if (current->origin.arc && !are_comparable(current->origin.arc, run->origin.arc)) {
    current->shown = FALSE;
    hy_document_toast(self->document, _("“%s” has other columns than the model, and is shown alone."),
                      run->name);
  }
  announce_runs(self);
}

void hy_explorer_remove_run(HyExplorer *self, HyPlotRun *run) {
  g_return_if_fail(run != self->runs->pdata[0]);
  g_ptr_array_remove(self->runs, run);
  if (self->runs->len == 1)
    ((HyPlotRun *)self->runs->pdata[0])->shown = TRUE;
  announce_runs(self);
}

void hy_explorer_run_changed(HyExplorer *self) {
  catch_up(self);
}

gboolean hy_explorer_is_behind(HyExplorer *self) {
  for (guint i = 0; i < self->runs->len; i++) {
    const HyPlotRun *run = self->runs->pdata[i];
    if (lags(self, run) ||
        (run->shown && (i == 0 ? hy_document_get_busy(self->document) : run->loading != NULL)))
      return TRUE;
  }
  return FALSE;
}

static gboolean reads_file(HyExplorer *self, const char *path) {
  for (guint i = 1; i < self->runs->len; i++) {
    const char *own = hy_run_source_path(((HyPlotRun *)self->runs->pdata[i])->source);
    if (own && hy_is_same_file(own, path))
      return TRUE;
  }
  return FALSE;
}

GVariant *hy_explorer_store_runs(HyExplorer *self) {
  if (self->runs->len == 1)
    return NULL;
  GVariantBuilder runs = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" STORED_RUN));
  for (guint i = 0; i < self->runs->len; i++) {
    const HyPlotRun *run = self->runs->pdata[i];
    g_variant_builder_add(&runs, STORED_RUN, run->source, run->name, run->pin, run->color, run->shown);
  }
  return g_variant_builder_end(&runs);
}

/* A run that goes, alone or with the explorer, cancels its loading. */
static void on_loaded(GObject *unused, GAsyncResult *result, gpointer data) {
  GCancellable *loading = g_task_get_cancellable(G_TASK(result));
  if (g_cancellable_is_cancelled(loading))
    return;
  HyExplorer *self = data;
  HyPlotRun *run = self->runs->pdata[0];
  for (guint i = 1; run->loading != loading; i++)
    run = self->runs->pdata[i];
  g_autoptr(GError) error = NULL;
  gboolean is_loaded = hy_run_load_finish(result, &run->origin, &error);
  g_clear_object(&run->loading);
  if (is_loaded) {
    announce_runs(self);
    return;
  }
  g_autofree char *label = run->name ? g_strdup(run->name) : hy_plot_run_label(run);
  hy_document_toast(self->document, _("“%s” could not be brought back: %s"), label, error->message);
  hy_explorer_remove_run(self, run);
}

void hy_explorer_restore_runs(HyExplorer *self, GVariant *stored) {
  gsize count =
      g_variant_is_of_type(stored, G_VARIANT_TYPE("a" STORED_RUN)) ? g_variant_n_children(stored) : 0;
  for (gsize i = 0; i < count; i++) {
    g_autoptr(GVariant) source = NULL;
    g_autofree char *name = NULL;
    guint pin, color;
    gboolean shown;
    g_variant_get_child(stored, i, STORED_RUN, &source, &name, &pin, &color, &shown);
    HyPlotRun *run = source ? add_run(self) : self->runs->pdata[0];
    if (!run)
      break;
    hy_text_assign(&run->name, name);
    run->shown = shown;
    if (!source)
      continue;
    run->pin = pin;
    run->color = color % HY_MAX_RUNS;
    run->source = g_steal_pointer(&source);
    run->loading = g_cancellable_new();
    self->last_pin = MAX(self->last_pin, pin);
    hy_run_load_async(run->source, run->loading, on_loaded, self);
  }
  announce_runs(self);
}

HyDocument *hy_explorer_get_document(HyExplorer *self) {
  return self->document;
}

GPtrArray *hy_explorer_get_runs(HyExplorer *self) {
  return self->runs;
}

HyDerived *hy_explorer_get_main(HyExplorer *self) {
  for (guint i = 0; i < self->runs->len; i++) {
    const HyPlotRun *run = self->runs->pdata[i];
    if (run->shown && run->derived)
      return run->derived;
  }
  return NULL;
}

static GArray *dup_chosen_columns(HyExplorer *self, const char *key) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
  const HyDerived *main = hy_explorer_get_main(self);
  if (!main)
    return columns;
  g_auto(GStrv) terms = hy_key_dup_list(self->document, key);
  for (guint i = 0; terms[i] && columns->len <= HY_MAX_PLOTTED_COLUMNS; i++)
    hy_derived_find(main, terms[i], columns);

  gboolean is_phase = g_str_equal(key, "phase");
  if (columns->len == 0) {
    guint states = main->arc->n_states;
    guint usual = is_phase ? MIN(states, 2) : states <= LARGEST_WHOLE_STATE ? states : FIRST_FEW;
    for (guint column = 0; column < usual; column++)
      g_array_append_val(columns, column);
  }
  return is_phase ? g_array_set_size(columns, MIN(columns->len, 3)) : columns;
}

GArray *hy_explorer_dup_columns(HyExplorer *self, const char *key) {
  GArray *columns = dup_chosen_columns(self, key);
  return g_array_set_size(columns, MIN(columns->len, HY_MAX_PLOTTED_COLUMNS));
}

gboolean hy_explorer_has_too_many_columns(HyExplorer *self, const char *key) {
  g_autoptr(GArray) columns = dup_chosen_columns(self, key);
  return columns->len > HY_MAX_PLOTTED_COLUMNS;
}

static void hy_explorer_finalize(GObject *object) {
  HyExplorer *self = HY_EXPLORER(object);
  g_ptr_array_unref(self->runs);
  hy_recipe_unref(self->recipe);
  g_object_unref(self->document);
  G_OBJECT_CLASS(hy_explorer_parent_class)->finalize(object);
}

static void hy_explorer_class_init(HyExplorerClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = hy_explorer_finalize;
  signals[CHANGED] =
      g_signal_new("changed", HY_TYPE_EXPLORER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[RUNS_CHANGED] =
      g_signal_new("runs-changed", HY_TYPE_EXPLORER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void hy_explorer_init(HyExplorer *self) {}

HyExplorer *hy_explorer_new(HyDocument *document) {
  HyExplorer *self = g_object_new(HY_TYPE_EXPLORER, NULL);
  self->document = g_object_ref(document);
  g_signal_connect_object(document, "opened", G_CALLBACK(hy_explorer_reset_runs), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "solution-changed", G_CALLBACK(on_solution_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "view-changed", G_CALLBACK(on_view_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(document, "reads-file", G_CALLBACK(reads_file), self, G_CONNECT_SWAPPED);
  hy_explorer_reset_runs(self);
  return self;
}
