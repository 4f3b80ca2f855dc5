/* The ways in which a model gets into a window: dropped files, and the actions models, new-model, open,
 * open-folder, open-path and open-bundled. Each asks about unsaved text first, and shows a failure to the
 * user. */
#pragma once

#include "app/editor/hy-saver.h"
#include "app/explore/hy-plot-view.h"

#define HY_TYPE_OPENER (hy_opener_get_type())
G_DECLARE_FINAL_TYPE(HyOpener, hy_opener, HY, OPENER, GObject)

/* All of it must last as long as the window is shown. */
typedef struct {
  GtkWindow *window; /* a GActionMap */
  HyDocument *document;
  HySaver *saver;
  HyPlotView *plots;
  GtkStack *results; /* with the pages "plots" and "empty" */
  GSettings *preferences;
} HyOpenerTarget;

HyOpener *hy_opener_new(const HyOpenerTarget *target);
/* A model of any kind; or a CSV file, which is shown as an arc. */
void hy_opener_open(HyOpener *self, GFile *file);
void hy_opener_open_bundled(HyOpener *self, const char *name);
