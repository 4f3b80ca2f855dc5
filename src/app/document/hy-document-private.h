/* What hy-document.c and hy-document-choices.c share. */
#pragma once

#include "app/document/hy-compile-job.h"
#include "app/document/hy-document.h"
#include "app/document/hy-edited-view.h"
#include "app/document/hy-solving.h"

typedef struct {
  gboolean shown;
  double t, j;
} HyCursor;

struct _HyDocument {
  GObject parent_instance;

  GFile *file;
  char *bundled_name;
  char *title;
  HySources *sources;
  gboolean modified;

  HyJob *compiler;
  HyCompiled compiled; /* the newest problem and report; the model goes on to `solving` */
  /* What is being compiled was just written from the model and its settings. */
  gboolean compile_changes_nothing;
  /* Since the last model. If the user takes them out again, they stay out. */
  gboolean has_added_anchors;

  HySolving *solving;
  gboolean busy, has_progress;
  gboolean model_draws;
  HyEditedView *view;

  /* Or NULL: the user's settings and view, until there is a model and they are not aside. */
  GVariant *kept_choices;
  gboolean choices_aside;

  HyCursor cursors[HY_CURSOR_PLAYBACK + 1];
  gboolean presenting;
};

/* Takes the first model of the contents, and gives it the choices that were kept for it. */
void hy_document_start_with_model(HyDocument *self, HyModel *model);
