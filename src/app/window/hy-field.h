/* An entry that shows a value, and applies what is typed on Enter or on leaving it. Text that is refused
 * stays, marked, with the reason in a label nearby. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_FIELD (hy_field_get_type())
G_DECLARE_FINAL_TYPE(HyField, hy_field, HY, FIELD, GtkEntry)

/* `text` has no spaces around it, and is empty to ask for the default. */
typedef gboolean (*HyFieldApply)(HyField *field, const char *text, gpointer data, GError **error);

HyField *hy_field_new(int width_in_characters);
/* `complaint`, which fields may share, is visible only while it has something to say. It and `data` must
 * last as long as the field can be typed in. */
void hy_field_connect(HyField *self, GtkLabel *complaint, HyFieldApply apply, gpointer data);
GtkLabel *hy_field_complaint_new(void);

/* The value in force. Only a change of it replaces what is being typed. */
void hy_field_show(HyField *self, const char *text);
/* All its digits if they are few, else about as many as fit. */
void hy_field_show_number(HyField *self, double value);
/* Whether its text is other than the value in force. */
gboolean hy_field_is_edited(HyField *self);
/* Goes back to the value in force. */
void hy_field_revert(HyField *self);

/* One number, or an expression for it in the document's model. A decimal comma is as good as a point. */
gboolean hy_read_typed_number(HyDocument *document, const char *text, double *value, GError **error);
/* The text with a point, if it is one number with a decimal comma; else a copy. The caller frees it. */
char *hy_with_decimal_point(const char *text);
