#include "cli/hy-drawing.h"

#include <glib/gi18n-lib.h>

#include "arc/hy-arc-summary.h"
#include "cli/hy-interrupt.h"
#include "cli/hy-progress.h"
#include "cli/hy-view-flags.h"
#include "model/hy-lesson.h"
#include "view/hy-arc-figure.h"
#include "view/hy-idle-keys.h"
#include "view/hy-picture-remarks.h"
#include "view/hy-run-key.h"
#include "view/hy-view-check.h"
#include "view/hy-view-kinds.h"

/* What views are tried on, so that a slip does not show only after a long solve. */
typedef struct {
  HyDrawing *drawing;
  const HyArguments *arguments;
  const HyModel *model; /* or NULL */
  HySolution *blank;    /* or NULL */
  HyArcOrigin origin;
  GHashTable *said; /* the messages that the user has been given */
  GHashTable *idle; /* for each key of a --view: why it does nothing in any view so far, or NULL */
} Rehearsal;

static HyArcOrigin origin_of(const HyDrawing *drawing, HySolution *solution, HyArc *arc) {
  HyArcIndex *index = solution && solution->arc == arc ? solution->index : NULL;
  return (HyArcOrigin){drawing->is_transformed ? NULL : solution, arc, index, drawing->is_selected};
}

static void warn(const HyDrawing *drawing, const char *message) {
  if (message && !drawing->is_silent)
    hy_remark(_("hyarc-cli: warning: %s"), message);
}

/* What is a warning in a model is an error on the command line. */
static HyExit judge_view(const Rehearsal *rehearsal, const HyView *view, GHashTable *flags) {
  g_autoptr(GPtrArray) problems = hy_view_check(view, rehearsal->blank, &rehearsal->origin);
  for (guint i = 0; i < problems->len; i++) {
    const HyViewProblem *problem = problems->pdata[i];
    const char *flag = g_hash_table_lookup(flags, problem->key);
    if (flag && problem->kind != HY_PROBLEM_MILD)
      return hy_complain(HY_EXIT_USAGE, "--%s: %s", flag, problem->message);
    if (g_hash_table_add(rehearsal->said, g_strdup(problem->message)))
      warn(rehearsal->drawing, problem->message);
  }
  return HY_EXIT_OK;
}

static HyExit check_plane(const Rehearsal *rehearsal, const HyViewSetup *setup) {
  const char *flag = hy_arguments_get(rehearsal->arguments, "plot-sets")    ? "plot-sets"
                     : hy_arguments_get(rehearsal->arguments, "plot-field") ? "plot-field"
                                                                            : NULL;
  if (!flag)
    return HY_EXIT_OK;
  if (!rehearsal->model)
    return hy_complain(HY_EXIT_USAGE, _("--%s needs a model; use it with `run`"), flag);
  g_autoptr(HyViewSetup) portrait = hy_view_setup_copy(setup);
  hy_view_setup_set(portrait, "plot", "phase");
  g_autoptr(HyView) view = hy_view_parse(portrait, NULL, NULL);
  g_autoptr(HyRecipe) recipe = hy_recipe_of_view(view);
  g_autoptr(HyDerived) derived = hy_derive(&rehearsal->origin, recipe);
  g_autoptr(GArray) columns = hy_view_dup_columns(view, derived, 3);
  guint states[2];
  if (hy_find_plane_states(derived, columns, states))
    return HY_EXIT_OK;
  return hy_complain(HY_EXIT_USAGE,
                     _("--%s needs a portrait of two of the model's states; name them with --plot-columns"),
                     flag);
}

static HyExit note_needs(const Rehearsal *rehearsal, const HyView *view) {
  HyDrawing *drawing = rehearsal->drawing;
  gboolean is_of_arcs = (view->kind->traits & HY_VIEW_OF_ARCS) != 0;
  /* Expressions are in terms of the model, unless its columns are gone. */
  drawing->needs_whole_state |= !(drawing->is_selected || drawing->is_transformed) || !is_of_arcs ||
                                view->verify || view->movie != HY_MOVIE_OF_PLOTS ||
                                (hy_view_is_portrait(view) && (view->sets || view->field));
  if (!is_of_arcs && (drawing->is_selected || drawing->is_transformed))
    return hy_complain(HY_EXIT_USAGE,
                       _("--select and --transform change nothing in the view “%s”; leave them out"),
                       view->kind->name);
  for (guint i = 1; i < HY_MAX_RUNS; i++) {
    if (!view->runs[i].source)
      continue;
    if (is_of_arcs && drawing->is_transformed)
      return hy_complain(
          HY_EXIT_USAGE,
          _("--transform cannot change the runs that the view compares; use --view show=EXPR"));
    drawing->needs_whole_state = TRUE;
    char *path = hy_run_key_path(view->runs[i].source, rehearsal->model);
    if (path)
      g_ptr_array_add(drawing->tables, path);
  }
  return HY_EXIT_OK;
}

static void note_idle_keys(const Rehearsal *rehearsal, const HyView *view, GHashTable *flags) {
  GHashTableIter entries;
  g_hash_table_iter_init(&entries, flags);
  for (gpointer key, flag; g_hash_table_iter_next(&entries, &key, &flag);) {
    const char *why = hy_view_why_idle(view, key);
    gboolean counts = g_str_equal(flag, "view") || view->kind->traits & HY_VIEW_NEEDS_SWEEP || !why;
    if (counts && (!why || !g_hash_table_contains(rehearsal->idle, key)))
      g_hash_table_insert(rehearsal->idle, g_strdup(key), (gpointer)why);
  }
}

static void warn_of_idle_key(gpointer key, gpointer why, gpointer drawing) {
  g_autofree char *message =
      why ? g_strdup_printf(_("“%s” does nothing here: %s"), (char *)key, (char *)why) : NULL;
  warn(drawing, message);
}

/* Takes `base`. `kind` is that of `--plot`, or NULL. */
static HyExit make_view(const Rehearsal *rehearsal, HyViewSetup *base, const char *kind, HyView **view) {
  g_autoptr(HyViewSetup) setup = base;
  g_autoptr(GHashTable) flags = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  HY_TRY(hy_view_flags_apply(rehearsal->arguments, setup, flags));
  if (kind) {
    hy_view_setup_set(setup, "plot", kind);
    g_hash_table_insert(flags, g_strdup("plot"), (gpointer) "plot");
  }
  *view = hy_view_parse(setup, rehearsal->model, rehearsal->blank ? rehearsal->blank->settings : NULL);
  HY_TRY(judge_view(rehearsal, *view, flags));
  note_idle_keys(rehearsal, *view, flags);
  return check_plane(rehearsal, setup);
}

static HyDrawingRequest *add_request(HyDrawing *drawing, const char *path) {
  g_array_append_val(drawing->requests, (HyDrawingRequest){path});
  return &g_array_index(drawing->requests, HyDrawingRequest, drawing->requests->len - 1);
}

static HyExit find_format(HyDrawingRequest *request, const char *flag) {
  if (hy_image_format_from_path(request->path, &request->format))
    return HY_EXIT_OK;
  return hy_complain(HY_EXIT_USAGE, _("--%s needs a file that ends in .png, .svg, .pdf or .tex, not `%s`"),
                     flag, request->path);
}

static HyExit add_plot(const Rehearsal *rehearsal, const char *text) {
  g_autofree char *kind = g_utf8_make_valid(text, (gssize)strcspn(text, "="));
  const char *equals = strchr(text, '=');
  if (!equals)
    return hy_complain(HY_EXIT_USAGE, _("--plot takes KIND=FILE, as in flows=ball.png"));
  HyDrawingRequest *request = add_request(rehearsal->drawing, equals + 1);
  HyViewSetup *base = hy_view_flags_plot_defaults(rehearsal->arguments);
  HY_TRY(make_view(rehearsal, base, kind, &request->view));
  return find_format(request, "plot");
}

static HyViewSetup *copy_own_view(const Rehearsal *rehearsal) {
  const HyModel *model = rehearsal->model;
  const char *preset = hy_arguments_get(rehearsal->arguments, "preset");
  const HyLessonStep *step = model && preset ? hy_model_find_step(model, preset, NULL) : NULL;
  return step    ? hy_lesson_step_dup_view(step, step->reveals->len)
         : model ? hy_view_setup_copy(model->view)
                 : hy_view_setup_new();
}

static HyExit add_movie(const Rehearsal *rehearsal, const char *path, HyView *view) {
  HyDrawingRequest *request = add_request(rehearsal->drawing, path);
  request->is_movie = TRUE;
  request->view = hy_view_ref(view);
  if (!hy_movie_format_from_path(path, &request->movie_format))
    return hy_complain(HY_EXIT_USAGE, _("--movie needs a file that ends in .gif, .pdf or .mp4, not `%s`"),
                       path);
  g_autoptr(GError) error = NULL;
  if (hy_view_check_movie(view, rehearsal->model, request->movie_format, &error))
    return HY_EXIT_OK;
  return hy_complain(error->code == G_IO_ERROR_NOT_FOUND ? HY_EXIT_FAILURE : HY_EXIT_USAGE, "--movie: %s",
                     error->message);
}

static HyExit add_own_view(const Rehearsal *rehearsal, const char **figures, const char **movies) {
  g_autoptr(HyView) view = NULL;
  HY_TRY(make_view(rehearsal, copy_own_view(rehearsal), NULL, &view));
  for (guint i = 0; figures[i]; i++) {
    HyDrawingRequest *request = add_request(rehearsal->drawing, figures[i]);
    request->view = hy_view_ref(view);
    HY_TRY(find_format(request, "figure"));
  }
  for (guint i = 0; movies[i]; i++)
    HY_TRY(add_movie(rehearsal, movies[i], view));
  return HY_EXIT_OK;
}

static HyExit add_requests(const Rehearsal *rehearsal) {
  const HyArguments *arguments = rehearsal->arguments;
  g_autofree const char **plots = hy_arguments_get_all(arguments, "plot");
  for (guint i = 0; plots[i]; i++)
    HY_TRY(add_plot(rehearsal, plots[i]));
  g_autofree const char **figures = hy_arguments_get_all(arguments, "figure");
  g_autofree const char **movies = hy_arguments_get_all(arguments, "movie");
  if (figures[0] || movies[0])
    return add_own_view(rehearsal, figures, movies);
  if (!plots[0] && hy_arguments_get(arguments, "view"))
    return hy_complain(HY_EXIT_USAGE, _("--view needs something to draw; add --figure FILE"));
  /* The other flags are checked even so. */
  g_autoptr(HyView) unused = NULL;
  return plots[0] ? HY_EXIT_OK : make_view(rehearsal, hy_view_setup_new(), NULL, &unused);
}

static void request_clear(gpointer request) {
  g_clear_pointer(&((HyDrawingRequest *)request)->view, hy_view_unref);
}

HyExit hy_drawing_init(HyDrawing *drawing, const HyArguments *arguments, const HyProblem *problem,
                       HyArc *like) {
  drawing->requests = g_array_new(FALSE, FALSE, sizeof(HyDrawingRequest));
  g_array_set_clear_func(drawing->requests, request_clear);
  drawing->tables = g_ptr_array_new_with_free_func(g_free);
  drawing->is_selected = hy_arguments_get(arguments, "select") != NULL;
  drawing->is_transformed = hy_arguments_get(arguments, "transform") != NULL;
  drawing->is_silent = hy_arguments_get(arguments, "silent") != NULL;

  g_autoptr(HySolution) blank = problem ? hy_solution_new_blank(problem->model, problem->settings) : NULL;
  g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; problem && i < problem->model->warnings->len; i++)
    g_hash_table_add(said, g_strdup(((const HyDiagnostic *)problem->model->warnings->pdata[i])->message));
  g_autoptr(GHashTable) idle = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Rehearsal rehearsal = {
      drawing, arguments, problem ? problem->model : NULL, blank, origin_of(drawing, blank, like),
      said,    idle};
  HY_TRY(add_requests(&rehearsal));
  for (guint i = 0; i < drawing->requests->len; i++)
    HY_TRY(note_needs(&rehearsal, g_array_index(drawing->requests, HyDrawingRequest, i).view));
  g_hash_table_foreach(idle, warn_of_idle_key, drawing);
  return HY_EXIT_OK;
}

void hy_drawing_clear(HyDrawing *drawing) {
  g_clear_pointer(&drawing->requests, g_array_unref);
  g_clear_pointer(&drawing->tables, g_ptr_array_unref);
  g_clear_pointer(&drawing->picture, hy_picture_free);
}

static HyExit make_picture(HyDrawing *drawing, HyView *view, HyArc *arc, const HyWatch *watch) {
  HyArcOrigin origin = origin_of(drawing, drawing->solution, arc);
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) runs = hy_plot_runs_load(view, &origin, drawing->solution, watch->cancellable, &error);
  if (!runs)
    return hy_complain(HY_EXIT_FAILURE, "%s", error->message);
  for (guint i = 1; i < runs->len; i++) {
    const HyPlotRun *run = runs->pdata[i];
    if (hy_arc_is_cut_short(run->origin.arc) && run->origin.arc->message) {
      g_autofree char *message = g_strdup_printf(
          _("the run “%s” ends early: %s"), view->runs[run->number - 1].source, run->origin.arc->message);
      warn(drawing, message);
    }
  }
  drawing->picture = hy_picture_new(view, drawing->solution, runs);
  if (drawing->verification)
    hy_picture_set_verification(drawing->picture, drawing->verification);
  hy_picture_complete(drawing->picture, watch);
  return HY_EXIT_OK;
}

static void remark_on(const HyDrawing *drawing, const HyPicture *picture) {
  g_auto(GStrv) remarks = hy_picture_remarks(picture);
  for (guint i = 0; remarks[i]; i++)
    warn(drawing, remarks[i]);
}

HyExit hy_drawing_prepare(HyDrawing *drawing, const HyDrawingRequest *request, HyArc *arc) {
  if (drawing->picture && drawing->picture->view == request->view)
    return HY_EXIT_OK;
  g_clear_pointer(&drawing->picture, hy_picture_free);
  HyProgress bar = hy_progress_start(drawing->is_silent);
  HyExit status = make_picture(drawing, request->view, arc,
                               &(HyWatch){hy_interrupt_catch(), hy_progress_show_drawing, &bar});
  hy_progress_end(&bar);
  hy_interrupt_release();
  if (drawing->picture)
    remark_on(drawing, drawing->picture);
  return status;
}

gboolean hy_drawing_write(const HyDrawing *drawing, const HyDrawingRequest *request, HyOutput *output,
                          GError **error) {
  g_return_val_if_fail(drawing->picture && drawing->picture->view == request->view, FALSE);
  if (request->is_movie) {
    HyProgress bar = hy_progress_start(drawing->is_silent);
    gboolean is_written =
        hy_picture_write_movie(drawing->picture, request->movie_format, request->path,
                               &(HyWatch){hy_interrupt_catch(), hy_progress_show_drawing, &bar}, error);
    hy_progress_end(&bar);
    hy_interrupt_release();
    return is_written;
  }
  g_autoptr(GBytes) image = hy_picture_export(drawing->picture, request->format, 0, error);
  if (image)
    hy_output_write(output, g_bytes_get_data(image, NULL), g_bytes_get_size(image));
  return image != NULL;
}
