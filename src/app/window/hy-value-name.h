/* Names a parameter or a state, once: "λ Restitution", but "Rain" and not "rain Rain". */
#pragma once

#include <gtk/gtk.h>

#define HY_TYPE_VALUE_NAME (hy_value_name_get_type())
G_DECLARE_FINAL_TYPE(HyValueName, hy_value_name, HY, VALUE_NAME, GtkBox)

/* `label` is notation, or NULL. */
void hy_value_name_set(HyValueName *self, const char *name, const char *label);
/* "lambda, Restitution", for a screen reader. */
const char *hy_value_name_get_spoken(HyValueName *self);
