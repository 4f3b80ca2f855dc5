/* The rows for one kind of a model's values. Where there are many, it shows a page of them, and a search. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

typedef enum {
  HY_VALUES_PARAMETERS,
  HY_VALUES_INITIAL,
  HY_VALUES_MINOR, /* numbers from inside f, g, C and D */
} HyValueGroup;

#define HY_TYPE_VALUE_LIST (hy_value_list_get_type())
G_DECLARE_FINAL_TYPE(HyValueList, hy_value_list, HY, VALUE_LIST, GtkBox)

/* `section` holds the list and its heading; it is made invisible while the list has nothing to show. */
GtkWidget *hy_value_list_new(HyDocument *document, HyValueGroup group, GtkWidget *section);
/* Only those that matter in a presentation, side by side. It is hidden while there are none. */
GtkWidget *hy_value_list_new_row(HyDocument *document, HyValueGroup group);
