#include "app/explore/hy-live-run.h"

#include "app/explore/hy-stored-run.h"
#include "base/hy-text.h"
#include "model/hy-lesson.h"
#include "view/hy-run-key.h"

typedef struct {
  GVariant *source; /* or else: */
  char *key;
  HyModel *model;
  HySettings *base;
} Loading;

static void loading_free(gpointer data) {
  Loading *loading = data;
  g_clear_pointer(&loading->source, g_variant_unref);
  g_clear_pointer(&loading->model, hy_model_unref);
  g_clear_pointer(&loading->base, hy_settings_free);
  g_free(loading->key);
  g_free(loading);
}

static gpointer load(gconstpointer input, HyJobCall *call, GError **error) {
  const Loading *loading = input;
  HyArcOrigin origin;
  gboolean is_loaded =
      loading->source
          ? hy_run_source_load(loading->source, call->cancellable, &origin, error)
          : hy_run_key_load(loading->key, loading->model, loading->base, call->cancellable, &origin, error);
  return is_loaded ? g_memdup2(&origin, sizeof origin) : NULL;
}

static const HyJobKind load_job = {"load a run", load, loading_free, (GDestroyNotify)hy_arc_origin_free};

static void on_loaded(gpointer owner, gconstpointer input, gpointer origin, const GError *error) {
  HyLiveRun *live = owner;
  hy_live_run_set_origin(live, origin);
  live->listener.loaded(live->listener.owner, live, error);
}

typedef struct {
  HyArcOrigin origin;
  HyRecipe *recipe;
} Order;

static void order_free(gpointer data) {
  Order *order = data;
  hy_arc_origin_clear(&order->origin);
  hy_recipe_unref(order->recipe);
  g_free(order);
}

static gpointer derive(gconstpointer input, HyJobCall *call, GError **error) {
  const Order *order = input;
  return hy_derive(&order->origin, order->recipe);
}

static const HyJobKind derive_job = {"derive", derive, order_free, (GDestroyNotify)hy_derived_unref};

static void take_derived(HyLiveRun *live, HyDerived *derived) {
  g_clear_pointer(&live->run.derived, hy_derived_unref);
  live->run.derived = derived;
}

static void on_derived(gpointer owner, gconstpointer input, gpointer derived, const GError *error) {
  HyLiveRun *live = owner;
  take_derived(live, hy_derived_ref(derived));
  live->listener.derived(live->listener.owner);
}

static void forget_order(HyLiveRun *live) {
  g_clear_pointer(&live->ordered_arc, hy_arc_unref);
  g_clear_pointer(&live->ordered_recipe, hy_recipe_unref);
}

HyLiveRun *hy_live_run_new(guint number, HyLiveRunListener listener) {
  HyLiveRun *live = g_new(HyLiveRun, 1);
  *live = (HyLiveRun){{number}, .own_number = number, .listener = listener};
  live->loader = hy_job_new(&load_job, (HyJobListener){live, on_loaded});
  live->deriver = hy_job_new(&derive_job, (HyJobListener){live, on_derived});
  return live;
}

void hy_live_run_free(HyLiveRun *live) {
  hy_job_free(live->loader);
  hy_job_free(live->deriver);
  forget_order(live);
  hy_plot_run_clear(&live->run);
  g_clear_pointer(&live->source, g_variant_unref);
  g_clear_pointer(&live->model, hy_model_unref);
  g_free(live->saved_key);
  g_free(live->key);
  g_free(live->step);
  g_free(live);
}

void hy_live_run_set_origin(HyLiveRun *live, const HyArcOrigin *origin) {
  hy_arc_origin_clear(&live->run.origin);
  if (origin) {
    live->run.origin = hy_arc_origin_copy(origin);
    return;
  }
  hy_job_abandon(live->deriver);
  forget_order(live);
  take_derived(live, NULL);
}

void hy_live_run_load_source(HyLiveRun *live, GVariant *source) {
  g_return_if_fail(!live->source && !live->key);
  live->source = g_variant_ref(source);
  live->run.path = g_strdup(hy_run_source_path(source));
  Loading *loading = g_new(Loading, 1);
  *loading = (Loading){g_variant_ref(source)};
  hy_job_submit(live->loader, loading);
}

static HySettings *new_base(const HyModel *model, const char *step_name) {
  const HyLessonStep *step = step_name ? hy_model_find_step(model, step_name, NULL) : NULL;
  HySettings *settings = step ? hy_lesson_step_settings(step, model, NULL) : NULL;
  return settings ? settings : hy_settings_new(model->system);
}

void hy_live_run_follow_key(HyLiveRun *live, const char *key, HyModel *model, const char *step) {
  if (g_strcmp0(key, live->key) == 0 && model == live->model && g_strcmp0(step, live->step) == 0)
    return;
  g_clear_pointer(&live->source, g_variant_unref);
  g_clear_pointer(&live->model, hy_model_unref);
  live->model = hy_model_ref(model);
  hy_text_assign(&live->key, key);
  hy_text_assign(&live->step, step);
  g_autofree char *older_path = g_steal_pointer(&live->run.path);
  live->run.path = hy_run_key_path(key, model);
  if (live->run.path && live->run.origin.arc && g_strcmp0(live->run.path, older_path) == 0)
    return;
  Loading *loading = g_new(Loading, 1);
  *loading = (Loading){NULL, g_strdup(key), hy_model_ref(model), new_base(model, step)};
  hy_job_submit(live->loader, loading);
}

gboolean hy_live_run_lags(const HyLiveRun *live, const HyRecipe *recipe) {
  const HyPlotRun *run = &live->run;
  return run->origin.arc &&
         !(run->derived && run->derived->origin.arc == run->origin.arc && run->derived->recipe == recipe);
}

void hy_live_run_catch_up(HyLiveRun *live, HyRecipe *recipe) {
  const HyArcOrigin *origin = &live->run.origin;
  if (!hy_live_run_lags(live, recipe) || (live->ordered_arc == origin->arc && live->ordered_recipe == recipe))
    return;
  forget_order(live);
  if (hy_recipe_is_plain(recipe, origin)) {
    hy_job_abandon(live->deriver);
    take_derived(live, hy_derive(origin, recipe));
    return;
  }
  live->ordered_arc = hy_arc_ref(origin->arc);
  live->ordered_recipe = hy_recipe_ref(recipe);
  Order *order = g_new(Order, 1);
  *order = (Order){hy_arc_origin_copy(origin), hy_recipe_ref(recipe)};
  /* It cannot be cut short, and a slider may never let it rest, so each result is shown. */
  hy_job_submit_with_grace(live->deriver, order, G_TIME_SPAN_HOUR);
}

static HyInputs *inputs_of_key(const char *key, const HyModel *model, const HySettings *base) {
  g_autoptr(HySettings) settings = hy_run_key_settings(key, model, base, NULL);
  return settings ? hy_settings_resolve(settings, NULL) : NULL;
}

static gboolean has_same_equations(const HySolution *solution, const HyModel *model) {
  return hy_model_fingerprint(solution->model) == hy_model_fingerprint(model) &&
         solution->inputs->n_parameters == hy_variables_slot_count(&model->system->parameters) &&
         solution->inputs->n_states == hy_variables_slot_count(&model->system->states);
}

/* What the user wrote stays for as long as it gives the run. */
static char *renew_key(const HyLiveRun *live, const HyModel *model, const HySettings *settings) {
  g_autoptr(HySettings) base = new_base(model, live->step);
  g_autoptr(HyInputs) wanted = inputs_of_key(live->key, model, base);
  g_autoptr(HySettings) on_top = wanted ? hy_run_key_settings(live->key, model, settings, NULL) : NULL;
  g_autofree char *missing = on_top ? hy_run_key_of_inputs(on_top, wanted) : NULL;
  return !wanted || (missing && !*missing) ? g_strdup(live->key) : hy_run_key_of_inputs(settings, wanted);
}

char *hy_live_run_make_key(const HyLiveRun *live, const HyModel *model, const HySettings *settings,
                           const char *path) {
  const HyPlotRun *run = &live->run;
  if (run->path)
    return live->key && g_path_is_absolute(live->key) ? g_strdup(live->key)
                                                      : hy_run_key_of_path(run->path, path);
  if (live->key)
    return renew_key(live, model, settings);
  if (!run->origin.solution || !has_same_equations(run->origin.solution, model))
    return NULL;
  g_autoptr(HySettings) own = hy_solution_dup_settings_to_repeat(run->origin.solution);
  g_autoptr(HyInputs) wanted = hy_settings_resolve(own, NULL);
  return wanted ? hy_run_key_of_inputs(settings, wanted) : NULL;
}
