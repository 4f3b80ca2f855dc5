#include "app/editor/hy-line-guard.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-shortcut.h"
#include "app/widgets/hy-widgets.h"

/* Highlighting takes time with the square of a line's length. */
#define LONGEST_HIGHLIGHTED_LINE 5000
/* Pango lays out a whole line again for each keystroke while it is in sight. */
#define LONGEST_SHOWN_LINE 20000

struct _HyLineGuard {
  GtkBox parent_instance;
  AdwStatusPage *notice;
  GtkWidget *undo, *scroller;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkTextTag *withheld;
  gboolean is_overruled;
};

G_DEFINE_FINAL_TYPE(HyLineGuard, hy_line_guard, GTK_TYPE_BOX)

/* The number of the first line with more bytes than that, or 0. */
static guint find_long_line(const char *text, gsize most) {
  guint line = 1;
  for (gsize length; *text != '\0'; text += length + (text[length] != '\0'), line++)
    if ((length = strcspn(text, "\n")) > most)
      return line;
  return 0;
}

gboolean hy_line_guard_shows_text(HyLineGuard *self) {
  return gtk_widget_get_visible(self->scroller);
}

static gboolean hy_line_guard_grab_focus(GtkWidget *widget) {
  HyLineGuard *self = HY_LINE_GUARD(widget);
  if (hy_line_guard_shows_text(self))
    return gtk_widget_grab_focus(GTK_WIDGET(self->view));
  /* Not a button of the notice, which a space typed next would press. */
  return GTK_WIDGET_CLASS(hy_line_guard_parent_class)->grab_focus(widget);
}

/* The text stays in the buffer, for Undo. Even a hidden view would lay it out, unless it is invisible. */
static void show_text(HyLineGuard *self, gboolean shown) {
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(self->buffer, &start, &end);
  if (!shown)
    gtk_text_buffer_apply_tag(self->buffer, self->withheld, &start, &end);
  if (shown == hy_line_guard_shows_text(self))
    return;
  if (shown)
    gtk_text_buffer_remove_tag(self->buffer, self->withheld, &start, &end);
  gboolean had_focus = hy_part_holds_focus(GTK_WIDGET(self));
  gtk_widget_set_focusable(GTK_WIDGET(self), !shown);
  hy_part_set_visible(self->scroller, shown);
  /* A hidden view could still be given the focus, and keys with it. */
  gtk_widget_set_sensitive(self->scroller, shown);
  hy_part_set_visible(GTK_WIDGET(self->notice), !shown);
  if (had_focus)
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

gboolean hy_line_guard_admit(HyLineGuard *self, const char *text) {
  gboolean is_long = find_long_line(text, LONGEST_HIGHLIGHTED_LINE) > 0;
  /* Unwrapped, Pango's widths overflow. Wrapping at words takes time with the square of the longest. */
  gtk_text_view_set_wrap_mode(self->view, is_long ? GTK_WRAP_CHAR : GTK_WRAP_NONE);
  guint refused = is_long && !self->is_overruled ? find_long_line(text, LONGEST_SHOWN_LINE) : 0;
  if (refused > 0) {
    g_autofree char *title = g_strdup_printf(_("Line %u Is Very Long"), refused);
    adw_status_page_set_title(self->notice, title);
  }
  show_text(self, refused == 0);
  return !is_long;
}

void hy_line_guard_set_view(HyLineGuard *self, GtkTextView *view) {
  self->view = view;
  self->scroller = gtk_widget_get_parent(GTK_WIDGET(view));
  self->buffer = gtk_text_view_get_buffer(view);
  self->withheld = gtk_text_buffer_create_tag(self->buffer, NULL, "invisible", TRUE, NULL);
  g_object_bind_property(self->buffer, "can-undo", self->undo, "visible", G_BINDING_SYNC_CREATE);
}

static void on_overrule(HyLineGuard *self) {
  self->is_overruled = TRUE;
  show_text(self, TRUE);
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_undo(HyLineGuard *self) {
  gtk_text_buffer_undo(self->buffer);
}

static gboolean undo_withheld(GtkWidget *widget, GVariant *arguments, gpointer data) {
  HyLineGuard *self = HY_LINE_GUARD(widget);
  if (hy_line_guard_shows_text(self))
    return FALSE;
  on_undo(self);
  return TRUE;
}

static void hy_line_guard_class_init(HyLineGuardClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->grab_focus = hy_line_guard_grab_focus;
  gtk_widget_class_add_binding(widget_class, GDK_KEY_z, HY_PRIMARY_MASK, undo_withheld, NULL);
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("editor/line-guard.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyLineGuard, notice);
  gtk_widget_class_bind_template_child(widget_class, HyLineGuard, undo);
  gtk_widget_class_bind_template_callback(widget_class, on_overrule);
  gtk_widget_class_bind_template_callback(widget_class, on_undo);
}

static void hy_line_guard_init(HyLineGuard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autofree char *advice = g_markup_printf_escaped(
      _("A line of more than %d bytes makes the editor slow. The text is whole, and is still solved and "
        "saved. You can break the line with “...” in another editor, and Hyarc reloads the file."),
      LONGEST_SHOWN_LINE);
  adw_status_page_set_description(self->notice, advice);
}
