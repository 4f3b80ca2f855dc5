/* The texts that a new model can start from. */
#pragma once

#include <adwaita.h>

/* `text` is static. */
typedef void (*HyTemplateChosen)(const char *text, gpointer owner);

/* Asks for one. `owner` is a GObject, which is kept alive meanwhile. `chosen` is not called on Cancel. */
void hy_choose_template(GtkWindow *parent, HyTemplateChosen chosen, gpointer owner);
