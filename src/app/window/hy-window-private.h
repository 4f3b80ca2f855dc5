/* What the files that make up HyWindow share. */
#pragma once

#include "app/editor/hy-edit-session.h"
#include "app/explore/hy-plot-view.h"
#include "app/window/hy-window.h"
#include "app/window/hy-workspace.h"

struct _HyWindow {
  AdwApplicationWindow parent_instance;
  GtkWidget *header, *side_area, *plot_area, *leave_presentation;
  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkMenuButton *export_button;
  GtkPaned *source_paned;
  GtkStack *source_pages, *results;
  AdwBin *side_slot, *editor_slot, *equations_slot, *lesson_slot, *playback_slot, *summary_slot, *plot_slot;
  AdwBin *scene_slot, *side_scene_slot;
  AdwStatusPage *failure;

  GSettings *preferences;
  HyDocument *document;
  HyEditSession *session;
  HyPlotView *plots;
  HyWorkspace *workspace;
  GtkWidget *side_panel, *scene, *summary;
  AdwToast *toast; /* weak */

  guint settle_tick;
  /* The source pane took the room of the side panel, which comes back when there is room again. */
  gboolean side_panel_gave_way;
  /* The source pane leaves no room for the scene. */
  gboolean is_crowded;
};

/* hy-window-layout.c: which panels are shown */
void hy_window_add_layout_actions(HyWindow *self);
/* Call when the window or its source pane has another width. */
void hy_window_follow_width(HyWindow *self);
/* "text" or "equations"; NULL closes the pane. */
void hy_window_show_source(HyWindow *self, const char *page);

/* hy-window-open.c */
void hy_window_add_open_actions(HyWindow *self);

/* hy-window-actions.c: the other actions, and all the shortcuts */
void hy_window_add_actions(HyWindow *self);
