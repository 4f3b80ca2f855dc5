/* A GtkSourceView, for a scrolled window, that makes up for faults of GTK and GtkSourceView. */
#pragma once

#include <gtksourceview/gtksource.h>

#define HY_TYPE_SOURCE_VIEW (hy_source_view_get_type())
G_DECLARE_FINAL_TYPE(HySourceView, hy_source_view, HY, SOURCE_VIEW, GtkSourceView)

/* Call before dropping the view, or else it is never freed. */
void hy_source_view_release_margin(GtkSourceView *view);
