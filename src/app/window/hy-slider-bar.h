/* The values of a presentation, side by side: those that the lesson's step names, or else those to which the
 * model gives a range. It is hidden while there are none. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"

#define HY_TYPE_SLIDER_BAR (hy_slider_bar_get_type())
G_DECLARE_FINAL_TYPE(HySliderBar, hy_slider_bar, HY, SLIDER_BAR, AdwBin)

GtkWidget *hy_slider_bar_new(HyDocument *document);
