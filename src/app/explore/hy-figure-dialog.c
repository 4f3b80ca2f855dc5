#include "app/explore/hy-figure-dialog.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-job.h"
#include "app/document/hy-verifier.h"
#include "app/explore/hy-controls.h"
#include "app/explore/hy-figure-form.h"
#include "app/widgets/hy-focus.h"
#include "playback/hy-timeline.h"
#include "view/hy-picture-movie.h"

#define PREVIEW_SIDE 1100.0
/* While the user types, each preview that is drawn within this is shown. */
#define GRACE G_TIME_SPAN_SECOND

struct _HyFigureDialog {
  AdwWindow parent;
  GtkPicture *preview;
  GtkLabel *caption;
  GtkRange *moment;
  GtkWidget *export_button, *copy_button;
  GtkBox *form;
  AdwPreferencesGroup *format_group;
  GtkDropDown *format;

  HySubject subject;
  gboolean is_movie;
  GPtrArray *rows; /* HyKeyRow */
  HyJob *job;
  guint updater;
};

G_DEFINE_FINAL_TYPE(HyFigureDialog, hy_figure_dialog, ADW_TYPE_WINDOW)

typedef struct {
  HyPicture *picture;
  gboolean is_movie;
  double scale, share;
  GdkTexture *texture; /* or NULL */
  guint n_frames;
} Preview;

static void preview_free(gpointer data) {
  Preview *preview = data;
  hy_picture_free(preview->picture);
  g_clear_object(&preview->texture);
  g_free(preview);
}

static GBytes *draw_frame(Preview *preview, GError **error) {
  const HyView *view = preview->picture->view;
  g_autoptr(HyDisplayList) list =
      hy_picture_draw_movie_frame(preview->picture, preview->share, preview->scale, error);
  if (!list)
    return NULL;
  g_autoptr(HyTimeline) timeline = hy_timeline_new(preview->picture->runs[0].derived->arc);
  preview->n_frames =
      hy_timeline_frame_count(timeline, view->duration, view->fps > 0 ? view->fps : HY_MOVIE_DEFAULT_FPS);
  return hy_export_list(list, HY_IMAGE_PNG, error);
}

/* The input is the call's alone, and becomes its result. */
static gpointer draw_preview(gconstpointer input, HyJobCall *call, GError **error) {
  Preview *preview = (Preview *)input;
  hy_picture_complete(preview->picture, &(HyWatch){call->cancellable});
  g_autoptr(GBytes) png = preview->is_movie
                              ? draw_frame(preview, error)
                              : hy_picture_export(preview->picture, HY_IMAGE_PNG, preview->scale, error);
  preview->texture = png ? gdk_texture_new_from_bytes(png, error) : NULL;
  return preview;
}

static const HyJobKind preview_job = {"preview", draw_preview, preview_free};

static guint chosen_format(HyFigureDialog *self) {
  return gtk_drop_down_get_selected(self->format);
}

static gboolean has_pixels(HyFigureDialog *self) {
  return self->is_movie ? chosen_format(self) != HY_MOVIE_PDF
                        : hy_image_format_info(chosen_format(self))->scale == 0;
}

/* In pixels of the file. Some kinds, such as the equations, have a size of their own. */
static double measure_side(const Preview *preview, double asked, int drawn) {
  const HyView *view = preview->picture->view;
  double side = fabs(drawn - asked * preview->scale) <= 1 ? asked : drawn / preview->scale;
  return ceil(side * (preview->is_movie ? view->movie_dpi : view->dpi) / HY_PIXELS_PER_INCH - 1e-6);
}

static char *describe_file(HyFigureDialog *self, const Preview *preview, double width, double height) {
  if (self->is_movie && has_pixels(self))
    return g_strdup_printf(_("Frames: %u, of %.0f × %.0f pixels"), preview->n_frames, width, height);
  if (self->is_movie)
    return g_strdup_printf(_("Pages: %u, of vector graphics"), preview->n_frames);
  if (has_pixels(self))
    return g_strdup_printf(_("%.0f × %.0f pixels"), width, height);
  return g_strdup(chosen_format(self) == HY_IMAGE_TEX
                      ? _("For \\input. LaTeX sets the text, in the document’s font.")
                      : _("Vector graphics with real text"));
}

static char *find_movie_obstacle(HyFigureDialog *self, const Preview *preview) {
  const HyPicture *picture = preview->picture;
  g_autoptr(GError) error = NULL;
  if (!hy_view_check_movie(picture->view, picture->solution ? picture->solution->model : NULL,
                           chosen_format(self), &error))
    return g_strdup(error->message);
  return preview->n_frames > HY_MOVIE_MAX_FRAMES
             ? g_strdup_printf(_("A movie has at most %d frames. Lower its length or its frame rate."),
                               HY_MOVIE_MAX_FRAMES)
             : NULL;
}

/* Takes both texts. `obstacle` is NULL if the file can be made. */
static void show_verdict(HyFigureDialog *self, char *obstacle, char *description, gboolean can_copy) {
  gtk_label_set_text(self->caption, obstacle ? obstacle : description);
  hy_widget_set_style(self->caption, "error", obstacle != NULL);
  gtk_widget_set_sensitive(self->export_button, obstacle == NULL);
  gtk_widget_set_sensitive(self->copy_button, can_copy);
  g_free(obstacle);
  g_free(description);
}

static void on_drawn(gpointer owner, gconstpointer input, gpointer result, const GError *error) {
  HyFigureDialog *self = owner;
  const Preview *preview = result;
  gtk_picture_set_paintable(self->preview, GDK_PAINTABLE(preview->texture));
  if (error) {
    show_verdict(self, g_strdup_printf(_("Nothing to show: %s"), error->message), NULL, FALSE);
    return;
  }
  HyPaperSize size = preview->picture->view->size;
  double width = measure_side(preview, size.width, gdk_texture_get_width(preview->texture));
  double height = measure_side(preview, size.height, gdk_texture_get_height(preview->texture));
  gboolean is_too_large = MAX(width, height) > HY_IMAGE_MAX_SIDE || width * height > HY_IMAGE_MAX_PIXELS;
  char *obstacle = NULL;
  if (self->is_movie)
    obstacle = find_movie_obstacle(self, preview);
  else if (is_too_large && has_pixels(self))
    obstacle = g_strdup_printf(_("%.0f × %.0f pixels are too many. Lower the size or the resolution."), width,
                               height);
  show_verdict(self, obstacle, describe_file(self, preview, width, height), !is_too_large);
}

static void start_preview(HyFigureDialog *self) {
  HyPicture *picture = hy_subject_new_picture(&self->subject);
  /* A second solve may take long. The document's verifier is at it, and has this drawn again if need be. */
  for (guint i = 0; i < picture->n_runs; i++)
    picture->runs[i].is_verified = TRUE;
  HyPaperSize size = picture->view->size;
  Preview *preview = g_new(Preview, 1);
  *preview =
      (Preview){picture, self->is_movie,
                gtk_widget_get_scale_factor(GTK_WIDGET(self)) * PREVIEW_SIDE / MAX(size.width, size.height),
                gtk_range_get_value(self->moment)};
  hy_job_submit_with_grace(self->job, preview, GRACE);
}

/* The model's file may change under the dialog. NULL if all is well. */
static const char *reason_to_wait(HyFigureDialog *self) {
  if (hy_subject_is_behind(&self->subject))
    return _("Waiting for the solution");
  return hy_subject_is_stale(&self->subject) ? _("Out of date: the model has an error") : NULL;
}

static void update(HyFigureDialog *self) {
  g_clear_handle_id(&self->updater, g_source_remove);
  for (guint i = 0; i < self->rows->len; i++) {
    const HyKeyRow *row = self->rows->pdata[i];
    hy_key_row_show(row);
    if (g_str_equal(row->spec->key, "dpi"))
      gtk_widget_set_visible(row->widget, has_pixels(self));
  }
  if (!reason_to_wait(self)) {
    start_preview(self);
    return;
  }
  hy_job_abandon(self->job);
  show_verdict(self, g_strdup(reason_to_wait(self)), NULL, FALSE);
}

static gboolean on_update_due(gpointer self) {
  update(self);
  return G_SOURCE_REMOVE;
}

/* Several keys change at a time, and a control is not to be set from within its own signal. It comes after
 * a sweep has looked at the keys. */
static void update_soon(HyFigureDialog *self) {
  if (!self->updater && self->job)
    self->updater = g_idle_add_full(G_PRIORITY_HIGH_IDLE, on_update_due, self, NULL);
}

/* The document remembers it for as long as its window is open. */
static const char *format_memory(HyFigureDialog *self) {
  return self->is_movie ? "hy-movie-format" : "hy-figure-format";
}

static void on_format_chosen(HyFigureDialog *self) {
  g_object_set_data(G_OBJECT(hy_explorer_get_document(self->subject.explorer)), format_memory(self),
                    GUINT_TO_POINTER(chosen_format(self)));
  update_soon(self);
}

static void add_format_row(HyFigureDialog *self) {
  GtkStringList *names = gtk_string_list_new(NULL);
  g_autofree char *ffmpeg = self->is_movie ? g_find_program_in_path("ffmpeg") : NULL;
  G_STATIC_ASSERT(HY_MOVIE_MP4 + 1 == HY_N_MOVIE_FORMATS);
  for (HyMovieFormat format = 0; self->is_movie && format < (ffmpeg ? HY_N_MOVIE_FORMATS : HY_MOVIE_MP4);
       format++)
    gtk_string_list_take(names, g_ascii_strup(hy_movie_format_ending(format) + 1, -1));
  for (HyImageFormat format = 0; !self->is_movie && format < HY_N_IMAGE_FORMATS; format++)
    gtk_string_list_append(names, hy_image_format_info(format)->name);
  guint last = GPOINTER_TO_UINT(
      g_object_get_data(G_OBJECT(hy_explorer_get_document(self->subject.explorer)), format_memory(self)));
  self->format = GTK_DROP_DOWN(hy_drop_down_new(names));
  gtk_drop_down_set_selected(self->format, last < g_list_model_get_n_items(G_LIST_MODEL(names)) ? last : 0);
  g_signal_connect_object(self->format, "notify::selected", G_CALLBACK(on_format_chosen), self,
                          G_CONNECT_SWAPPED);
  GtkWidget *spacer = hy_small_button_new("edit-undo-symbolic", _("Back to the Usual"));
  hy_button_set_offered(spacer, FALSE);
  adw_preferences_group_add(self->format_group,
                            hy_form_row_new(_("Format"), GTK_WIDGET(self->format), spacer, NULL));
}

static void on_export(HyFigureDialog *self) {
  hy_apply_typing(GTK_WINDOW(self));
  if (self->is_movie)
    hy_subject_export_movie(&self->subject, GTK_WIDGET(self), chosen_format(self));
  else
    hy_subject_export_figure(&self->subject, GTK_WIDGET(self), chosen_format(self));
}

static void on_copy(HyFigureDialog *self) {
  hy_apply_typing(GTK_WINDOW(self));
  hy_subject_copy(&self->subject, GTK_WIDGET(self));
}

/* Here, since whoever holds a reference puts off its disposal. */
static void hy_figure_dialog_unrealize(GtkWidget *widget) {
  HyFigureDialog *self = HY_FIGURE_DIALOG(widget);
  g_clear_pointer(&self->job, hy_job_free);
  g_clear_handle_id(&self->updater, g_source_remove);
  GTK_WIDGET_CLASS(hy_figure_dialog_parent_class)->unrealize(widget);
}

static void hy_figure_dialog_finalize(GObject *object) {
  HyFigureDialog *self = HY_FIGURE_DIALOG(object);
  g_ptr_array_unref(self->rows);
  g_object_unref(self->subject.explorer);
  G_OBJECT_CLASS(hy_figure_dialog_parent_class)->finalize(object);
}

static void hy_figure_dialog_class_init(HyFigureDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = hy_figure_dialog_finalize;
  widget_class->unrealize = hy_figure_dialog_unrealize;
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/figure-dialog.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, caption);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, moment);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, export_button);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, copy_button);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, form);
  gtk_widget_class_bind_template_child(widget_class, HyFigureDialog, format_group);
  gtk_widget_class_bind_template_callback(widget_class, update_soon);
  gtk_widget_class_bind_template_callback(widget_class, on_export);
  gtk_widget_class_bind_template_callback(widget_class, on_copy);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void hy_figure_dialog_init(HyFigureDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void follow(HyFigureDialog *self, gpointer object, const char *signal) {
  g_signal_connect_object(object, signal, G_CALLBACK(update_soon), self, G_CONNECT_SWAPPED);
}

GtkWindow *hy_figure_dialog_present(GtkWindow *parent, const HySubject *subject, gboolean is_movie) {
  HyFigureDialog *self =
      g_object_new(HY_TYPE_FIGURE_DIALOG, "title", is_movie ? _("Export Movie") : _("Export Figure"), NULL);
  HyDocument *document = hy_explorer_get_document(subject->explorer);
  self->subject = *subject;
  g_object_ref(subject->explorer);
  self->is_movie = is_movie;
  self->job = hy_job_new(&preview_job, (HyJobListener){self, on_drawn});
  gtk_widget_set_visible(GTK_WIDGET(self->moment), is_movie);
  gtk_widget_set_visible(self->copy_button, !is_movie);
  add_format_row(self);
  g_autoptr(HyPicture) picture = hy_subject_new_picture(subject);
  self->rows = hy_figure_form_fill(self->form, subject->explorer, picture, is_movie);

  follow(self, subject->explorer, "changed");
  follow(self, document, "notify::busy");
  follow(self, hy_verifier_of(document), "differs");
  if (subject->page)
    follow(self, subject->page, "caught-up");
  update(self);
  hy_present_large(GTK_WINDOW(self), parent);
  return GTK_WINDOW(self);
}
