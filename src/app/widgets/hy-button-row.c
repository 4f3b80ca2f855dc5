#include "app/widgets/hy-button-row.h"

#define SPACING 2

struct _HyButtonRow {
  GtkWidget parent;
  GtkWidget *more; /* or NULL; the last child */
};

G_DEFINE_FINAL_TYPE(HyButtonRow, hy_button_row, GTK_TYPE_WIDGET)

#define FOR_EACH_BUTTON(button, self)                                                                        \
  for (GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self)); button != (self)->more;             \
       button = gtk_widget_get_next_sibling(button))

static int natural_size(GtkWidget *child, GtkOrientation orientation) {
  int size = 0;
  if (child)
    gtk_widget_measure(child, orientation, -1, NULL, &size, NULL, NULL);
  return size;
}

static int room_for(GtkWidget *child) {
  return child && gtk_widget_get_visible(child) ? natural_size(child, GTK_ORIENTATION_HORIZONTAL) + SPACING
                                                : 0;
}

static GtkWidget *find_chosen(HyButtonRow *self) {
  FOR_EACH_BUTTON(button, self) {
    if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)))
      return button;
  }
  return NULL;
}

static void hy_button_row_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                  int *natural, int *minimum_baseline, int *natural_baseline) {
  HyButtonRow *self = HY_BUTTON_ROW(widget);
  int largest = 0, all = 0, more = natural_size(self->more, orientation);
  FOR_EACH_BUTTON(button, self) {
    largest = MAX(largest, natural_size(button, orientation));
    all += room_for(button);
  }
  *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? (self->more ? largest + SPACING + more : 0)
                                                       : MAX(largest, more);
  *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MAX(all, *minimum) : *minimum;
}

/* Returns the room that it takes. */
static int admit(GtkWidget *child, gboolean shown) {
  if (room_for(child) > 0)
    gtk_widget_set_child_visible(child, shown);
  return shown ? room_for(child) : 0;
}

static void hy_button_row_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  HyButtonRow *self = HY_BUTTON_ROW(widget);
  GtkWidget *chosen = find_chosen(self);
  int all = 0, left = width + SPACING - room_for(chosen), used = 0;
  FOR_EACH_BUTTON(button, self) {
    all += room_for(button);
  }
  gboolean overflows = all > width + SPACING;
  left -= overflows ? room_for(self->more) : 0;
  FOR_EACH_BUTTON(button, self) {
    left -= button == chosen ? 0 : room_for(button);
    used += admit(button, button == chosen ? room_for(chosen) <= width + SPACING : left >= 0);
  }
  admit(self->more, overflows);
  /* Without a button of its own for the rest, the row keeps to the one that follows it. */
  int x = overflows && !self->more ? width + SPACING - used : 0;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    if (room_for(child) == 0 || !gtk_widget_get_child_visible(child))
      continue;
    gtk_widget_size_allocate(child, &(GtkAllocation){x, 0, room_for(child) - SPACING, height}, -1);
    x += room_for(child);
  }
}

void hy_button_row_append(HyButtonRow *self, GtkToggleButton *button) {
  gtk_widget_add_css_class(GTK_WIDGET(button), "flat");
  g_signal_connect_object(button, "toggled", G_CALLBACK(gtk_widget_queue_allocate), self, G_CONNECT_SWAPPED);
  gtk_widget_insert_before(GTK_WIDGET(button), GTK_WIDGET(self), self->more);
}

HyButtonRow *hy_button_row_new(GtkWidget *more) {
  HyButtonRow *self = g_object_new(HY_TYPE_BUTTON_ROW, NULL);
  self->more = more;
  if (more)
    gtk_widget_set_parent(more, GTK_WIDGET(self));
  return self;
}

static void hy_button_row_dispose(GObject *object) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
    gtk_widget_unparent(child);
  HY_BUTTON_ROW(object)->more = NULL;
  G_OBJECT_CLASS(hy_button_row_parent_class)->dispose(object);
}

static void hy_button_row_class_init(HyButtonRowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = hy_button_row_dispose;
  widget_class->measure = hy_button_row_measure;
  widget_class->size_allocate = hy_button_row_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "buttonrow");
}

static void hy_button_row_init(HyButtonRow *self) {}
