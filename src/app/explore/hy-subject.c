#include "app/explore/hy-subject.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-view-keys.h"
#include "app/explore/hy-errand.h"
#include "app/explore/hy-save.h"
#include "app/widgets/hy-failure-dialog.h"
#include "app/widgets/hy-toast.h"
#include "arc/hy-arc-summary.h"
#include "base/hy-output.h"
#include "view/hy-picture-movie.h"
#include "view/hy-view-kinds.h"

HyPicture *hy_subject_new_picture(const HySubject *subject) {
  HyDocument *document = hy_explorer_get_document(subject->explorer);
  HyPicture *picture = hy_explorer_new_picture(subject->explorer);
  if (subject->kind) {
    g_autoptr(HyViewSetup) setup = hy_keys_dup(document);
    hy_view_setup_set(setup, "plot", subject->kind->name);
    hy_view_unref(picture->view);
    picture->view = hy_view_parse(setup, hy_document_get_model(document), hy_document_get_settings(document));
  }
  if (subject->page)
    hy_plot_page_lend(subject->page, picture);
  return picture;
}

gboolean hy_subject_is_behind(const HySubject *subject) {
  return hy_explorer_is_behind(subject->explorer) || (subject->page && hy_plot_page_is_behind(subject->page));
}

gboolean hy_subject_is_stale(const HySubject *subject) {
  HyDocument *document = hy_explorer_get_document(subject->explorer);
  const GPtrArray *runs = hy_explorer_get_runs(subject->explorer);
  return hy_plot_run_is_shown(runs, 0, hy_explorer_get_view(subject->explorer)) &&
         ((const HyPlotRun *)runs->pdata[0])->origin.arc &&
         (hy_document_get_stale(document) || hy_document_get_inputs_error(document));
}

typedef struct {
  HyPicture *picture;
  HyImageFormat image_format;
  HyMovieFormat movie_format;
  GdkTexture *texture; /* or NULL */
} Export;

static Export *export_new(const HySubject *subject) {
  Export *export = g_new0(Export, 1);
  export->picture = hy_subject_new_picture(subject);
  return export;
}

static void export_free(gpointer data) {
  Export *export = data;
  hy_picture_free(export->picture);
  g_clear_object(&export->texture);
  g_free(export);
}

static GBytes *draw(HyPicture *picture, HyImageFormat format, const HyWatch *watch, GError **error) {
  hy_picture_complete(picture, watch);
  g_autoptr(GBytes) bytes =
      g_cancellable_is_cancelled(watch->cancellable) ? NULL : hy_picture_export(picture, format, 0, error);
  if (!g_cancellable_is_cancelled(watch->cancellable))
    return g_steal_pointer(&bytes);
  g_clear_error(error);
  g_cancellable_set_error_if_cancelled(watch->cancellable, error);
  return NULL;
}

static gboolean draw_texture(gpointer data, const HyWatch *watch, GError **error) {
  Export *export = data;
  g_autoptr(GBytes) png = draw(export->picture, HY_IMAGE_PNG, watch, error);
  export->texture = png ? gdk_texture_new_from_bytes(png, error) : NULL;
  return export->texture != NULL;
}

static void put_on_clipboard(gpointer data, GtkWidget *parent, const GError *error) {
  const Export *export = data;
  if (error) {
    hy_show_failure(parent, _("Could Not Copy the Figure"), error->message);
    return;
  }
  gdk_clipboard_set_texture(gdk_display_get_clipboard(gdk_display_get_default()), export->texture);
  hy_toast(parent, _("Copied the figure"));
  hy_close_if_dialog(parent);
}

void hy_subject_copy(const HySubject *subject, GtkWidget *parent) {
  hy_errand_run(parent, &(HyErrand){_("Copying the Figure"), draw_texture, put_on_clipboard,
                                    export_new(subject), export_free});
}

static gboolean write_figure(gpointer data, const char *path, const HyWatch *watch, GError **error) {
  Export *export = data;
  HyImageFormat format;
  if (!hy_image_format_from_path(path, &format))
    format = export->image_format;
  g_autoptr(GBytes) bytes = draw(export->picture, format, watch, error);
  return bytes && hy_output_save(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static gboolean write_movie(gpointer data, const char *path, const HyWatch *watch, GError **error) {
  Export *export = data;
  HyMovieFormat format;
  if (!hy_movie_format_from_path(path, &format))
    format = export->movie_format;
  hy_picture_complete(export->picture, &(HyWatch){watch->cancellable});
  return hy_picture_write_movie(export->picture, format, path, watch, error);
}

static gboolean is_partial(const HyPicture *picture) {
  if (picture->sweep)
    return picture->sweep->rows->len < hy_sweep_count(&picture->sweep->plan);
  return picture->view->kind->traits & HY_VIEW_PLAYS && picture->n_runs > 0 &&
         hy_arc_is_cut_short(picture->runs[0].derived->origin.arc);
}

static void ask_for_file(const HySubject *subject, GtkWidget *parent, HySaveRequest request) {
  const HyPicture *picture = ((const Export *)request.data)->picture;
  g_autofree char *ending = g_strconcat("-", picture->view->kind->name, is_partial(picture) ? ".partial" : "",
                                        request.ending, NULL);
  request.ending = ending;
  hy_save_ask(parent, hy_explorer_get_document(subject->explorer), &request);
}

void hy_subject_export_figure(const HySubject *subject, GtkWidget *parent, HyImageFormat format) {
  Export *export = export_new(subject);
  export->image_format = format;
  ask_for_file(subject, parent,
               (HySaveRequest){_("Export Figure"), NULL, hy_image_format_info(format)->ending, write_figure,
                               export, export_free, _("Exporting the Figure")});
}

void hy_subject_export_movie(const HySubject *subject, GtkWidget *parent, HyMovieFormat format) {
  Export *export = export_new(subject);
  export->movie_format = format;
  ask_for_file(subject, parent,
               (HySaveRequest){_("Export Movie"), NULL, hy_movie_format_ending(format), write_movie, export,
                               export_free, _("Exporting the Movie")});
}
