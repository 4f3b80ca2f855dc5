#include "app/explore/hy-explorer.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-cycle-finder.h"
#include "app/document/hy-lesson-state.h"
#include "app/document/hy-verifier.h"
#include "app/document/hy-view-keys.h"
#include "app/explore/hy-live-run.h"
#include "app/explore/hy-stored-run.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-output.h"
#include "type/hy-label.h"
#include "view/hy-arc-figure.h"

/* Its number and its source. */
#define STORED_RUN "(uv)"

struct _HyExplorer {
  GObject parent;
  HyDocument *document;
  HyView *view;
  HyRecipe *recipe;
  GPtrArray *runs; /* HyLiveRun */
};

G_DEFINE_FINAL_TYPE(HyExplorer, hy_explorer, G_TYPE_OBJECT)

enum {
  CHANGED,
  RUNS_CHANGED,
  NOTICE,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

G_GNUC_PRINTF(2, 3)
static void say(HyExplorer *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_signal_emit(self, signals[NOTICE], 0, text);
}

static HyLiveRun *find_run(HyExplorer *self, guint number) {
  for (guint i = 0; i < self->runs->len; i++) {
    HyLiveRun *live = self->runs->pdata[i];
    if (live->run.number == number)
      return live;
  }
  return NULL;
}

static void catch_up(gpointer data) {
  HyExplorer *self = data;
  for (guint i = 0; i < self->runs->len; i++)
    if (hy_plot_run_is_shown(self->runs, i, self->view))
      hy_live_run_catch_up(self->runs->pdata[i], self->recipe);
  g_signal_emit(self, signals[CHANGED], 0);
}

static int compare_numbers(gconstpointer a, gconstpointer b) {
  return (int)(*(HyPlotRun *const *)a)->number - (int)(*(HyPlotRun *const *)b)->number;
}

static void announce_runs(HyExplorer *self) {
  g_ptr_array_sort(self->runs, compare_numbers);
  hy_plot_runs_compare(self->runs);
  g_signal_emit(self, signals[RUNS_CHANGED], 0);
  catch_up(self);
}

static void on_loaded(gpointer data, HyLiveRun *live, const GError *error) {
  HyExplorer *self = data;
  g_autofree char *label = hy_plot_run_label(&live->run, self->view);
  g_autofree char *name = hy_label_to_text(label);
  if (error && live->key)
    say(self, _("Cannot compare with “%s”: %s"), live->key, error->message);
  else if (error)
    say(self, _("“%s” could not be brought back: %s"), name, error->message);
  if (error && !live->key)
    hy_explorer_remove_run(self, live->run.number);
  else
    announce_runs(self);
}

static HyLiveRun *add_run(HyExplorer *self, guint number) {
  HyLiveRun *live = hy_live_run_new(number, (HyLiveRunListener){self, on_loaded, catch_up});
  g_ptr_array_add(self->runs, live);
  return live;
}

/* 0 if all are taken. */
static guint find_free_number(HyExplorer *self) {
  for (guint number = 2; number <= HY_MAX_RUNS; number++)
    if (!find_run(self, number) && !self->view->runs[number - 1].source)
      return number;
  return 0;
}

/* Returns whether a run came, went or has another number. */
static gboolean follow_key(HyExplorer *self, guint number) {
  HyModel *model = hy_document_get_model(self->document);
  const char *key = model ? self->view->runs[number - 1].source : NULL;
  HyLiveRun *live = find_run(self, number);
  if (!key)
    return live && live->key && g_ptr_array_remove(self->runs, live);
  if (live && live->source && g_strcmp0(key, live->saved_key) != 0) {
    guint spare = find_free_number(self);
    if (!spare)
      return FALSE;
    live->run.number = spare;
    live = NULL;
  }
  hy_live_run_follow_key(live ? live : add_run(self, number), key, model,
                         hy_lesson_state_get_step(hy_lesson_state_of(self->document)));
  return !live;
}

static gboolean follow_keys(HyExplorer *self) {
  gboolean have_changed = FALSE;
  for (guint number = 2; number <= HY_MAX_RUNS; number++)
    have_changed |= follow_key(self, number);
  for (guint i = 0; i < self->runs->len; i++) {
    HyLiveRun *live = self->runs->pdata[i];
    if (live->source && !find_run(self, live->own_number)) {
      live->run.number = live->own_number;
      have_changed = TRUE;
    }
  }
  return have_changed;
}

static gboolean draws_cycle(const HyExplorer *self) {
  return self->view->cycle && hy_view_is_portrait(self->view);
}

static void read_view(HyExplorer *self) {
  g_clear_pointer(&self->view, hy_view_unref);
  self->view = hy_keys_parse(self->document);
  hy_cycle_finder_set_drawn(hy_cycle_finder_of(self->document), draws_cycle(self));
  g_autoptr(HyRecipe) recipe = hy_recipe_of_view(self->view);
  if (!self->recipe || !hy_recipe_equal(recipe, self->recipe)) {
    g_clear_pointer(&self->recipe, hy_recipe_unref);
    self->recipe = g_steal_pointer(&recipe);
  }
}

static void on_view_changed(HyExplorer *self) {
  read_view(self);
  if (follow_keys(self))
    announce_runs(self);
  else
    catch_up(self);
}

/* A slider must cost no more than its solve. */
static void on_settings_changed(HyExplorer *self) {
  if (self->view->has_formulas)
    on_view_changed(self);
  else if (follow_keys(self))
    announce_runs(self);
}

static void on_solution_changed(HyExplorer *self) {
  HySolution *solution = hy_document_get_solution(self->document);
  hy_live_run_set_origin(self->runs->pdata[0],
                         solution ? &(HyArcOrigin){solution, solution->arc, solution->index} : NULL);
  hy_plot_runs_compare(self->runs);
  catch_up(self);
}

static void on_cycle_changed(HyExplorer *self) {
  if (draws_cycle(self))
    g_signal_emit(self, signals[CHANGED], 0);
}

void hy_explorer_reset_runs(HyExplorer *self) {
  for (guint i = self->runs->len; i-- > 1;)
    if (((HyLiveRun *)self->runs->pdata[i])->source)
      g_ptr_array_remove_index(self->runs, i);
  read_view(self);
  follow_keys(self);
  announce_runs(self);
}

static void on_opened(HyExplorer *self) {
  g_ptr_array_set_size(self->runs, 1);
  hy_explorer_reset_runs(self);
  on_solution_changed(self);
}

static void forget_keys(HyExplorer *self, guint number) {
  static const char *const names[] = {"run",      "name",     "palette",     "flowcolor", "jumpcolor",
                                      "flowline", "jumpline", "startmarker", "endmarker"};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    hy_key_set_numbered(self->document, names[i], number, NULL);
  hy_explorer_show_run(self, number, TRUE);
}

/* Takes `source`. */
static HyLiveRun *add_own_run(HyExplorer *self, const HyArcOrigin *origin, GVariant *source) {
  guint number = find_free_number(self);
  if (!number) {
    say(self, _("At most %d runs can be compared. Remove one first."), HY_MAX_RUNS);
    g_variant_unref(source);
    return NULL;
  }
  forget_keys(self, number);
  if (self->runs->len == 1)
    hy_explorer_show_run(self, 1, TRUE);
  HyLiveRun *live = add_run(self, number);
  live->source = source;
  hy_live_run_set_origin(live, origin);
  return live;
}

void hy_explorer_pin(HyExplorer *self) {
  const HyPlotRun *current = self->runs->pdata[0];
  HyLiveRun *live = current->origin.arc ? add_own_run(self, &current->origin,
                                                      hy_run_source_of_solution(current->origin.solution))
                                        : NULL;
  if (!live)
    return;
  live->run.derived = current->derived ? hy_derived_ref(current->derived) : NULL;
  announce_runs(self);
}

static gboolean are_comparable(const HyArc *a, const HyArc *b) {
  for (guint i = 0; i < MIN(b->n_columns, 100); i++)
    if (g_strv_contains((const char *const *)a->column_names, b->column_names[i]))
      return TRUE;
  return b->n_columns <= a->n_columns;
}

void hy_explorer_add_table(HyExplorer *self, const HyArcOrigin *origin, const char *path) {
  HyLiveRun *live = add_own_run(self, origin, hy_run_source_of_file(path));
  if (!live)
    return;
  live->run.path = g_strdup(path);
  announce_runs(self);
  const HyPlotRun *current = self->runs->pdata[0];
  if (current->origin.arc && !are_comparable(current->origin.arc, origin->arc)) {
    g_autofree char *name = g_filename_display_basename(path);
    hy_explorer_show_run(self, 1, FALSE);
    say(self, _("“%s” has other columns than the model, and is shown alone."), name);
    g_signal_emit(self, signals[RUNS_CHANGED], 0);
  }
}

void hy_explorer_remove_run(HyExplorer *self, guint number) {
  g_return_if_fail(number > 1 && find_run(self, number));
  if (find_run(self, number)->source)
    g_ptr_array_remove(self->runs, find_run(self, number));
  forget_keys(self, number);
  if (self->runs->len == 1)
    hy_explorer_show_run(self, 1, TRUE);
  announce_runs(self);
}

void hy_explorer_show_run(HyExplorer *self, guint number, gboolean is_shown) {
  if (!self->view->runs[number - 1].is_hidden == !!is_shown)
    return;
  g_autoptr(GString) hidden = g_string_new(NULL);
  for (guint each = 1; each <= HY_MAX_RUNS; each++)
    if (each == number ? !is_shown : self->view->runs[each - 1].is_hidden)
      g_string_append_printf(hidden, "%s%u", hidden->len > 0 ? ", " : "", each);
  hy_document_set_view(self->document, "hide", hidden->len > 0 ? hidden->str : NULL);
}

gboolean hy_explorer_is_behind(HyExplorer *self) {
  for (guint i = 0; i < self->runs->len; i++) {
    const HyLiveRun *live = self->runs->pdata[i];
    if (hy_plot_run_is_shown(self->runs, i, self->view) &&
        (hy_live_run_lags(live, self->recipe) ||
         (i == 0 ? hy_document_get_busy(self->document) : hy_job_is_busy(live->loader))))
      return TRUE;
  }
  return FALSE;
}

static gboolean reads_file(HyExplorer *self, const char *path) {
  for (guint i = 1; i < self->runs->len; i++) {
    const HyPlotRun *run = self->runs->pdata[i];
    if (run->path && hy_is_same_file(run->path, path))
      return TRUE;
  }
  return FALSE;
}

static gboolean write_runs(HyExplorer *self, HyViewSetup *setup, const char *path) {
  gboolean lacks_one = FALSE;
  for (guint i = 1; i < self->runs->len; i++) {
    HyLiveRun *live = self->runs->pdata[i];
    g_autofree char *name = hy_view_numbered_key("run", live->run.number);
    g_free(live->saved_key);
    live->saved_key = hy_live_run_make_key(live, hy_document_get_model(self->document),
                                           hy_document_get_settings(self->document), path);
    if (live->saved_key)
      hy_view_setup_set(setup, name, live->saved_key);
    lacks_one |= live->saved_key == NULL;
  }
  return lacks_one;
}

GVariant *hy_explorer_store_runs(HyExplorer *self) {
  g_auto(GVariantBuilder) runs = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" STORED_RUN));
  gboolean has_any = FALSE;
  for (guint i = 0; i < self->runs->len; i++) {
    const HyLiveRun *live = self->runs->pdata[i];
    if (live->source)
      g_variant_builder_add(&runs, STORED_RUN, live->own_number, live->source);
    has_any |= live->source != NULL;
  }
  return has_any ? g_variant_builder_end(&runs) : NULL;
}

void hy_explorer_restore_runs(HyExplorer *self, GVariant *stored) {
  gsize count =
      g_variant_is_of_type(stored, G_VARIANT_TYPE("a" STORED_RUN)) ? g_variant_n_children(stored) : 0;
  for (gsize i = 0; i < count; i++) {
    g_autoptr(GVariant) source = NULL;
    guint number;
    g_variant_get_child(stored, i, STORED_RUN, &number, &source);
    if (number < 2 || number > HY_MAX_RUNS || find_run(self, number))
      number = find_free_number(self);
    if (number)
      hy_live_run_load_source(add_run(self, number), source);
  }
  announce_runs(self);
}

HyDocument *hy_explorer_get_document(HyExplorer *self) {
  return self->document;
}

HyView *hy_explorer_get_view(HyExplorer *self) {
  return self->view;
}

GPtrArray *hy_explorer_get_runs(HyExplorer *self) {
  return self->runs;
}

HyDerived *hy_explorer_get_main(HyExplorer *self) {
  for (guint i = 0; i < self->runs->len; i++) {
    const HyPlotRun *run = self->runs->pdata[i];
    if (run->derived && hy_plot_run_is_shown(self->runs, i, self->view))
      return run->derived;
  }
  return NULL;
}

GArray *hy_explorer_dup_columns(HyExplorer *self) {
  return hy_view_dup_columns(self->view, hy_explorer_get_main(self), HY_MAX_PLOTTED_COLUMNS);
}

gboolean hy_explorer_shows_state_plane(HyExplorer *self) {
  g_autoptr(GArray) columns = hy_explorer_dup_columns(self);
  guint states[2];
  return hy_view_is_portrait(self->view) && hy_find_plane_states(hy_explorer_get_main(self), columns, states);
}

HyPicture *hy_explorer_new_picture(HyExplorer *self) {
  const HyPlotRun *current = self->runs->pdata[0];
  HySolution *solution = current->derived ? current->derived->origin.solution : current->origin.solution;
  HyPicture *picture = hy_picture_new(self->view, solution, self->runs);
  const HyVerification *verification = hy_verifier_get_result(hy_verifier_of(self->document), solution);
  if (verification)
    hy_picture_set_verification(picture, verification);
  HyFoundOrbit *cycle = hy_cycle_finder_get_result(hy_cycle_finder_of(self->document));
  picture->cycle = cycle ? hy_found_orbit_ref(cycle) : NULL;
  return picture;
}

static void hy_explorer_finalize(GObject *object) {
  HyExplorer *self = HY_EXPLORER(object);
  g_ptr_array_unref(self->runs);
  hy_recipe_unref(self->recipe);
  hy_view_unref(self->view);
  g_object_unref(self->document);
  G_OBJECT_CLASS(hy_explorer_parent_class)->finalize(object);
}

static void hy_explorer_class_init(HyExplorerClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = hy_explorer_finalize;
  signals[CHANGED] =
      g_signal_new("changed", HY_TYPE_EXPLORER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[NOTICE] = g_signal_new("notice", HY_TYPE_EXPLORER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[RUNS_CHANGED] =
      g_signal_new("runs-changed", HY_TYPE_EXPLORER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void hy_explorer_init(HyExplorer *self) {
  self->runs = g_ptr_array_new_with_free_func((GDestroyNotify)hy_live_run_free);
  add_run(self, 1);
}

HyExplorer *hy_explorer_new(HyDocument *document) {
  static const HyHandler handlers[] = {
      {"opened", G_CALLBACK(on_opened)},
      {"settings-changed", G_CALLBACK(on_settings_changed)},
      {"solution-changed", G_CALLBACK(on_solution_changed)},
      {"view-changed", G_CALLBACK(on_view_changed)},
      {"saving-view", G_CALLBACK(write_runs)},
      {"reads-file", G_CALLBACK(reads_file)},
      {NULL},
  };
  HyExplorer *self = g_object_new(HY_TYPE_EXPLORER, NULL);
  self->document = g_object_ref(document);
  hy_connect_all(document, handlers, self);
  g_signal_connect_object(hy_cycle_finder_of(document), "changed", G_CALLBACK(on_cycle_changed), self,
                          G_CONNECT_SWAPPED);
  on_opened(self);
  return self;
}
