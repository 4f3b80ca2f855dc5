/* The rows of the export dialog that set the colours, lines and markers of each run.
 *
 * Signal: changed (HyStyleGroup *, gpointer). */
#pragma once

#include <adwaita.h>

#include "app/explore/hy-explorer.h"
#include "plot/hy-figure.h"

#define HY_TYPE_STYLE_GROUP (hy_style_group_get_type())
G_DECLARE_FINAL_TYPE(HyStyleGroup, hy_style_group, HY, STYLE_GROUP, AdwPreferencesGroup)

/* Shows the rows that this figure has a use for. It must last until the next call. */
void hy_style_group_set_figure(HyStyleGroup *self, const HyFigure *figure);
/* Points `figure`, which is like that one, at styled traces and series that last until the next call. */
void hy_style_group_apply(HyStyleGroup *self, HyFigure *figure);

/* What the user has chosen, as entries of a figure's set-up. */
void hy_style_group_store(HyStyleGroup *self, GVariantDict *setup);
void hy_style_group_restore(HyStyleGroup *self, GVariant *setup);
