/* Which of the window's panels are shown. Each choice is the state of an action of the window: side-panel,
 * scene, details, edit and equations. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"

/* The widgets that it arranges. */
typedef struct {
  GtkWidget *header, *side_area, *plot_area, *toolbar_room, *playback_room, *leave_presentation;
  GtkPaned *source_paned;
  GtkStack *source_pages, *results;
  AdwBin *side_slot, *editor_slot, *summary_slot, *scene_slot, *slider_slot;
} HyWindowParts;

#define HY_TYPE_WINDOW_LAYOUT (hy_window_layout_get_type())
G_DECLARE_FINAL_TYPE(HyWindowLayout, hy_window_layout, HY, WINDOW_LAYOUT, GObject)

/* Make it once the slots are filled. All of these must outlive it. */
HyWindowLayout *hy_window_layout_new(GtkWidget *window, const HyWindowParts *parts, HyDocument *document,
                                     GSettings *preferences);
/* Call when the window has another width. */
void hy_window_layout_follow_width(HyWindowLayout *self);
