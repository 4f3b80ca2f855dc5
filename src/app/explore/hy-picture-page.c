#include "app/explore/hy-picture-page.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-job.h"
#include "app/document/hy-place-link.h"
#include "app/explore/hy-plot-area.h"
#include "app/widgets/hy-context-menu.h"
#include "app/widgets/hy-math-label.h"
#include "app/widgets/hy-widgets.h"
#include "render/hy-cairo.h"
#include "view/hy-view-kinds.h"

/* While playback asks for frame after frame, each that is drawn within this is shown. */
#define GRACE G_TIME_SPAN_SECOND
/* The type grows with a page that would hold more. */
#define EMS_ACROSS 60
#define EMS_DOWN 42
/* And by up to this much more, where the picture leaves room. */
#define MOST_GROWTH 1.6

typedef struct {
  HyPicture *picture;
  HyFigure sheet;
  HyDisplayList *list; /* or NULL */
  char *words;         /* or NULL: what it shows */
} Drawing;

struct _HyPicturePage {
  GtkWidget parent;
  GtkWidget *overlay, *scroller;
  GtkDrawingArea *canvas;
  GtkLabel *refusal;

  HyExplorer *explorer;
  HyJob *job;
  Drawing shown;
  int width, height; /* that were last asked for */
};

G_DEFINE_FINAL_TYPE(HyPicturePage, hy_picture_page, GTK_TYPE_WIDGET)

static void drawing_clear(Drawing *drawing) {
  g_clear_pointer(&drawing->picture, hy_picture_free);
  g_clear_pointer(&drawing->list, hy_display_list_free);
  g_clear_pointer(&drawing->words, g_free);
}

static void drawing_free(gpointer drawing) {
  drawing_clear(drawing);
  g_free(drawing);
}

/* The input is the call's alone, and becomes its result. */
static gpointer draw(gconstpointer input, HyJobCall *call, GError **error) {
  Drawing *drawing = (Drawing *)input;
  hy_picture_complete(drawing->picture, &(HyWatch){call->cancellable});
  const HyViewKind *kind = drawing->picture->view->kind;
  HyFigure *sheet = &drawing->sheet;
  HyDisplayList *list = kind->draw(drawing->picture, sheet, HY_IMAGE_PNG, error);
  double growth = list ? 0.95 * fmin(sheet->width / list->width, sheet->height / list->height) : 1;
  double larger = floor(fmin(growth, MOST_GROWTH) * sheet->font_size);
  if (list && larger > sheet->font_size) {
    hy_display_list_free(list);
    sheet->font_size = larger;
    list = kind->draw(drawing->picture, sheet, HY_IMAGE_PNG, error);
  }
  drawing->list = list;
  if (list && kind->describe)
    drawing->words = kind->describe(drawing->picture);
  return drawing;
}

static const HyJobKind draw_job = {"draw a page", draw, drawing_free};

/* Takes what `drawing` holds. */
static void show(HyPicturePage *self, Drawing *drawing, const GError *error) {
  /* Playback draws many frames of the same words, which a screen reader should not hear again. */
  if (g_strcmp0(self->shown.words, drawing->words) != 0)
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   drawing->words ? drawing->words : "", -1);
  drawing_clear(&self->shown);
  self->shown = *drawing;
  *drawing = (Drawing){0};
  const HyDisplayList *list = self->shown.list;
  g_autofree char *refusal = error ? g_strdup_printf(_("Nothing to show: %s"), error->message) : NULL;
  hy_label_show(self->refusal, refusal);
  gtk_drawing_area_set_content_width(self->canvas, list ? (int)ceil(list->width) : 0);
  gtk_drawing_area_set_content_height(self->canvas, list ? (int)ceil(list->height) : 0);
  gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

static void on_drawn(gpointer self, gconstpointer input, gpointer drawing, const GError *error) {
  const HyViewKind *kind = ((Drawing *)drawing)->picture->view->kind;
  hy_widget_set_name(self, "%s", _(kind->description));
  show(self, drawing, error);
}

static void forget(HyPicturePage *self) {
  hy_job_abandon(self->job);
  show(self, &(Drawing){0}, NULL);
}

static void redraw(HyPicturePage *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  if (!gtk_widget_get_mapped(widget) || self->width <= 0 || self->height <= 0)
    return;
  HyDocument *document = hy_explorer_get_document(self->explorer);
  g_autoptr(HyPicture) picture = hy_explorer_new_picture(self->explorer);
  HyViewTraits traits = picture->view->kind->traits;
  if (traits & HY_VIEW_OF_ARCS || (!picture->solution && traits & HY_VIEW_NEEDS_MODEL)) {
    forget(self);
    return;
  }
  Drawing *drawing = g_new(Drawing, 1);
  *drawing = (Drawing){g_steal_pointer(&picture), hy_plot_area_sheet(widget, document)};
  HyFigure *sheet = &drawing->sheet;
  sheet->font_size = fmax(fmax(sheet->font_size, hy_widget_font_size(widget)),
                          round(fmin(sheet->width / EMS_ACROSS, sheet->height / EMS_DOWN)));
  sheet->playhead.shown =
      hy_document_get_cursor_of(document, HY_CURSOR_PLAYBACK, &sheet->playhead.t, &sheet->playhead.j);
  hy_job_submit_with_grace(self->job, drawing, GRACE);
}

static void on_cursor_changed(HyPicturePage *self) {
  if (hy_explorer_get_view(self->explorer)->kind->traits & HY_VIEW_PLAYS)
    redraw(self);
}

static void paint(GtkDrawingArea *canvas, cairo_t *cr, int width, int height, gpointer data) {
  const HyPicturePage *self = data;
  if (self->shown.list)
    hy_cairo_draw(cr, self->shown.list, hy_widget_typesetter());
}

static void on_released(HyPicturePage *self, int count, double x, double y) {
  const Drawing *shown = &self->shown;
  gtk_widget_grab_focus(self->scroller);
  if (!shown->list || !shown->picture->view->kind->locate)
    return;
  HySpan span = shown->picture->view->kind->locate(shown->picture, &shown->sheet, (HyPoint){x, y});
  if (span.source)
    hy_place_show(hy_explorer_get_document(self->explorer), span);
}

static void hy_picture_page_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  HyPicturePage *self = HY_PICTURE_PAGE(widget);
  gtk_widget_allocate(self->overlay, width, height, baseline, NULL);
  if (width == self->width && height == self->height)
    return;
  self->width = width;
  self->height = height;
  redraw(self);
}

static void hy_picture_page_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                    int *natural, int *minimum_baseline, int *natural_baseline) {
  gtk_widget_measure(HY_PICTURE_PAGE(widget)->overlay, orientation, -1, minimum, natural, NULL, NULL);
}

static void hy_picture_page_dispose(GObject *object) {
  HyPicturePage *self = HY_PICTURE_PAGE(object);
  gtk_widget_dispose_template(GTK_WIDGET(self), HY_TYPE_PICTURE_PAGE);
  g_clear_pointer(&self->job, hy_job_free);
  drawing_clear(&self->shown);
  g_clear_object(&self->explorer);
  G_OBJECT_CLASS(hy_picture_page_parent_class)->dispose(object);
}

static void hy_picture_page_class_init(HyPicturePageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_picture_page_dispose;
  widget_class->measure = hy_picture_page_measure;
  widget_class->size_allocate = hy_picture_page_size_allocate;
  hy_context_menu_add_signal(widget_class);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/picture-page.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyPicturePage, overlay);
  gtk_widget_class_bind_template_child(widget_class, HyPicturePage, scroller);
  gtk_widget_class_bind_template_child(widget_class, HyPicturePage, canvas);
  gtk_widget_class_bind_template_child(widget_class, HyPicturePage, refusal);
  gtk_widget_class_bind_template_callback(widget_class, on_released);
  gtk_widget_class_bind_template_callback(widget_class, redraw);
  gtk_widget_class_bind_template_callback(widget_class, forget);
}

static void hy_picture_page_init(HyPicturePage *self) {
  self->job = hy_job_new(&draw_job, (HyJobListener){self, on_drawn});
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(self->canvas, paint, self, NULL);
  hy_context_menu_listen(GTK_WIDGET(self));
}

GtkWidget *hy_picture_page_new(HyExplorer *explorer) {
  static const HyHandler handlers[] = {
      {"cursor-changed", G_CALLBACK(on_cursor_changed)}, {"notify::presenting", G_CALLBACK(redraw)}, {NULL}};
  HyPicturePage *self = g_object_new(HY_TYPE_PICTURE_PAGE, NULL);
  self->explorer = g_object_ref(explorer);
  hy_connect_all(hy_explorer_get_document(explorer), handlers, self);
  g_signal_connect_object(explorer, "changed", G_CALLBACK(redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(redraw), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
