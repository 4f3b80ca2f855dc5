/* Lets a GtkLabel, its child, show mathematics. The label still wraps and shortens its text, which is the
 * plain form, and leaves room for what the typesetter draws. Style classes that change the font belong on
 * this widget. */
#pragma once

#include <adwaita.h>

#include "type/hy-type.h"

#define HY_TYPE_MATH_LABEL (hy_math_label_get_type())
G_DECLARE_FINAL_TYPE(HyMathLabel, hy_math_label, HY, MATH_LABEL, AdwBin)

/* In the notation of type/hy-label.h, as a plot shows it. NULL is no text. */
void hy_math_label_set_notation(HyMathLabel *self, const char *notation);
/* A name of the model, as a textbook would set it: "lambda" as λ, "z(2)" as z₂. */
void hy_math_label_set_name(HyMathLabel *self, const char *name);
/* A paragraph of any length, as type/hy-prose.h reads it. */
void hy_math_label_set_prose(HyMathLabel *self, const char *prose);

/* The one that the widgets of the main thread share. */
HyTypesetter *hy_widget_typesetter(void);
/* The size of the widget's font, in pixels. */
double hy_widget_font_size(GtkWidget *widget);
