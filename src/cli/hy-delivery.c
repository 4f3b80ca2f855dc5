#include "cli/hy-delivery.h"

#include <glib/gi18n-lib.h>

#include "arc/hy-arc-files.h"
#include "arc/hy-arc-summary.h"
#include "base/hy-matio.h"
#include "cli/hy-interrupt.h"
#include "hyeq/hy-open.h"

typedef enum {
  FILE_CSV,
  FILE_JUMPS_CSV,
  FILE_MAT,
  FILE_BRANCH_CSV,
  FILE_PLOT,
} FileKind;

static const char *const option_for_kind[] = {"csv", "jumps-csv", "mat", "branch-csv"};

typedef struct {
  FileKind kind;
  const char *path;
  const HyDrawingRequest *plot;
  HyOutput *output;
} File;

static void file_clear(gpointer data) {
  g_clear_pointer(&((File *)data)->output, hy_output_free);
}

gboolean hy_is_stdout(const char *path) {
  return g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout");
}

static gboolean is_same_destination(const char *a, const char *b) {
  if (hy_is_stdout(a) || hy_is_stdout(b))
    return hy_is_stdout(a) && hy_is_stdout(b);
  g_autofree char *whole_a = g_canonicalize_filename(a, NULL), *whole_b = g_canonicalize_filename(b, NULL);
  gboolean is_linked = g_file_test(a, G_FILE_TEST_IS_REGULAR) && hy_is_same_file(a, b);
  return (is_linked || g_str_equal(whole_a, whole_b)) && !g_str_equal(whole_a, "/dev/null");
}

static HyExit add_file(HyDelivery *delivery, File file) {
  for (guint i = 0; i < delivery->files->len; i++) {
    const char *other = g_array_index(delivery->files, File, i).path;
    if (is_same_destination(other, file.path))
      return hy_complain(HY_EXIT_USAGE, _("two results would go to `%s`; give each a file of its own"),
                         other);
  }
  delivery->uses_stdout |= hy_is_stdout(file.path);
  g_array_append_val(delivery->files, file);
  return HY_EXIT_OK;
}

static HyExit list_files(HyDelivery *delivery, const HyArguments *arguments) {
  g_autoptr(GError) error = NULL;
  if (hy_arguments_get(arguments, "mat") && !hy_matio_init(&error))
    return hy_complain_option("mat", error);
  for (FileKind kind = 0; kind < FILE_PLOT; kind++) {
    const char *path = hy_arguments_get(arguments, option_for_kind[kind]);
    if (path)
      HY_TRY(add_file(delivery, (File){kind, path}));
  }
  for (guint i = 0; i < delivery->drawing.requests->len; i++) {
    const HyDrawingRequest *request = &g_array_index(delivery->drawing.requests, HyDrawingRequest, i);
    HY_TRY(add_file(delivery, (File){FILE_PLOT, request->path, request}));
  }
  return HY_EXIT_OK;
}

HyExit hy_open_destination(const GPtrArray *inputs, const char *path,
                           HyOutput *(*opener)(const char *, GError **), HyOutput **output) {
  if (hy_is_stdout(path)) {
    *output = hy_output_new_stdout();
    return HY_EXIT_OK;
  }
  /* Completion in a shell makes it easy to name one of these by mistake. */
  if (hy_would_replace_input(path, inputs))
    return hy_complain(HY_EXIT_USAGE,
                       _("`%s` is a model or the input, and would be lost; write to another file"), path);
  g_autoptr(GError) error = NULL;
  *output = opener(path, &error);
  return *output ? HY_EXIT_OK : hy_complain(HY_EXIT_FAILURE, "%s", error->message);
}

HyExit hy_finish_result(HyOutput *output, const char *path, gboolean is_cut_short) {
  g_autofree char *beside = is_cut_short ? hy_output_spare_older(output) : NULL;
  HY_TRY(hy_finish_output(output));
  if (beside)
    hy_remark(_("hyarc-cli: `%s` is kept as it was; the results so far are in `%s`"), path, beside);
  return HY_EXIT_OK;
}

static HyExit open_files(HyDelivery *delivery, const GPtrArray *inputs) {
  for (guint i = 0; i < delivery->files->len; i++) {
    File *file = &g_array_index(delivery->files, File, i);
    HY_TRY(hy_open_destination(inputs, file->path, hy_output_open, &file->output));
  }
  return HY_EXIT_OK;
}

HyExit hy_delivery_init(HyDelivery *delivery, const HyArguments *arguments, const HyProblem *problem,
                        const HyArc *like) {
  delivery->is_json = hy_arguments_get(arguments, "json") != NULL;
  delivery->files = g_array_new(FALSE, FALSE, sizeof(File));
  g_array_set_clear_func(delivery->files, file_clear);
  HY_TRY(hy_shaping_init(&delivery->shaping, arguments, problem, like));
  g_autoptr(HyArc) rehearsal = hy_arc_new((const char *const *)like->column_names, NULL, like->n_states);
  hy_arc_copy_notes(rehearsal, like);
  HY_TRY(hy_shaping_apply(&delivery->shaping, &rehearsal));
  HY_TRY(hy_drawing_init(&delivery->drawing, arguments, problem, rehearsal));
  delivery->needs_whole_state = hy_arguments_get(arguments, "verify") || delivery->drawing.needs_whole_state;
  HY_TRY(list_files(delivery, arguments));
  g_autoptr(GPtrArray) inputs = g_ptr_array_new();
  g_ptr_array_extend(inputs, delivery->drawing.tables, NULL, NULL);
  if (problem)
    g_ptr_array_extend(inputs, problem->files, NULL, NULL);
  else
    g_ptr_array_add(inputs,
                    (gpointer)(g_str_equal(arguments->operand, "-") ? "/dev/stdin" : arguments->operand));
  return open_files(delivery, inputs);
}

void hy_delivery_clear(HyDelivery *delivery) {
  hy_shaping_clear(&delivery->shaping);
  hy_drawing_clear(&delivery->drawing);
  g_clear_pointer(&delivery->files, g_array_unref);
}

void hy_delivery_choose_columns(const HyDelivery *delivery, HySolveRequest *request) {
  request->columns = (const guint *)delivery->shaping.needed->data;
  request->n_columns = delivery->needs_whole_state ? 0 : delivery->shaping.needed->len;
}

static HyExit write_file(HyDelivery *delivery, File *file, HyArc *arc, gboolean is_cut_short) {
  gboolean is_movie = file->plot && file->plot->is_movie;
  if (file->plot)
    HY_TRY(hy_drawing_prepare(&delivery->drawing, file->plot, arc));
  is_cut_short |= file->plot && hy_interrupt_release() != HY_EXIT_OK;
  is_cut_short |= file->kind == FILE_BRANCH_CSV && delivery->branch.is_cut_short;
  /* It was opened only to try the path. */
  if (is_movie)
    file_clear(file);
  if (is_movie && is_cut_short)
    return hy_complain(HY_EXIT_FAILURE, _("“%s” is not written, since the solve did not finish"), file->path);
  g_autoptr(GError) error = NULL;
  if (file->kind == FILE_CSV)
    hy_arc_write_csv(arc, file->output);
  else if (file->kind == FILE_JUMPS_CSV)
    hy_arc_write_jumps_csv(arc, file->output);
  else if (file->kind == FILE_MAT)
    hy_arc_write_mat(arc, file->output, &error);
  else if (file->kind == FILE_BRANCH_CSV)
    delivery->branch.write(file->output, delivery->branch.data);
  else
    hy_drawing_write(&delivery->drawing, file->plot, file->output, &error);
  if (error)
    return hy_complain(HY_EXIT_FAILURE, _("cannot write “%s”: %s"), file->path, error->message);
  return is_movie ? HY_EXIT_OK : hy_finish_result(file->output, file->path, is_cut_short);
}

static HyExit write_summary(const HyDelivery *delivery, const HyArc *whole, const HyArc *arc,
                            const char *title) {
  const HyVerification *verification = delivery->drawing.verification;
  if (!delivery->is_json) {
    g_autofree char *report = hy_report_arc(title, whole, arc, verification, &delivery->summary);
    return hy_print(report);
  }
  g_autoptr(HyOutput) output = hy_output_new_stdout();
  g_autofree char *verified = verification ? hy_verification_to_json(verification) : NULL;
  const char *added = delivery->summary.members;
  g_autofree char *members = verified ? g_strjoin(",\n  ", verified, added, NULL) : g_strdup(added);
  hy_arc_write_json_with(arc, members, output);
  return hy_finish_output(output);
}

HyExit hy_delivery_run(HyDelivery *delivery, HyArc *arc, const char *title) {
  g_autoptr(HyArc) shaped = hy_arc_ref(arc);
  HY_TRY(hy_shaping_apply(&delivery->shaping, &shaped));
  HyExit status = HY_EXIT_OK;
  for (guint i = 0; i < delivery->files->len; i++)
    status |=
        write_file(delivery, &g_array_index(delivery->files, File, i), shaped, hy_arc_is_cut_short(arc));
  if (!delivery->uses_stdout)
    status |= write_summary(delivery, arc, shaped, title);
  return status;
}
