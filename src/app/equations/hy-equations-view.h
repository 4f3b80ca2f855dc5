/* The model as f, C, g and D, typeset. It scrolls by itself, and does no work while it is not mapped. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"

#define HY_TYPE_EQUATIONS_VIEW (hy_equations_view_get_type())
G_DECLARE_FINAL_TYPE(HyEquationsView, hy_equations_view, HY, EQUATIONS_VIEW, AdwBin)

GtkWidget *hy_equations_view_new(HyDocument *document);
