/* The page of the Orbit or the Return view. It implements HyPlotPage, and works only while it is in sight. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_ORBIT_PAGE (hy_orbit_page_get_type())
G_DECLARE_FINAL_TYPE(HyOrbitPage, hy_orbit_page, HY, ORBIT_PAGE, GtkBox)

/* `kind` is "orbit" or "return". */
GtkWidget *hy_orbit_page_new(HyDocument *document, const char *kind);
