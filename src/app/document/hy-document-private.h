/* What the files that make up HyDocument share. */
#pragma once

#include "app/document/hy-compile-job.h"
#include "app/document/hy-document.h"
#include "plot/hy-figure.h"

struct _HyDocument {
  GObject parent_instance;

  GFile *file;
  char *bundled_name;
  char *title;
  HySources *sources;
  gboolean modified;

  HyJob *compiler;
  HyCompiled compiled; /* the last model that compiled, and the newest problem and report */
  /* What is being compiled was just written from the model and its settings. */
  gboolean compile_changes_nothing;
  /* Since the last model. If the user takes them out again, they stay out. */
  gboolean has_added_anchors;

  /* Or NULL: the user's settings and view, until there is a model or the lesson is left. */
  GVariant *choices_aside;
  HySettings *settings;
  HyInputs *inputs;
  char *inputs_error;

  HyJob *solver;
  guint solve_source;
  HySolution *solution;
  HyInstant progress;
  gboolean busy;

  GHashTable *view;
  GHashTable *waiting_view; /* key → a stored entry that names a number which the script has lost */
  HyInstant cursors[HY_CURSOR_PLAYBACK + 1];
  gboolean presenting;
  GStrv featured;
  char *step;
};

/* hy-document.c */
void hy_document_update_busy(HyDocument *self);
/* Changes the view where the two models' own differ. `old_model` may be NULL. */
void hy_document_follow_view(HyDocument *self, const HyModel *old_model, const HyModel *model);

/* hy-document-choices.c */
/* For the first model: takes it, as hy_document_replace_model() does. */
void hy_document_start_with_model(HyDocument *self, HyModel *model);
/* The same for a later one, to which the settings and the view are carried over. */
void hy_document_go_on_with_model(HyDocument *self, HyModel *model);

/* hy-document-text.c */
void hy_document_start_compiler(HyDocument *self);

/* hy-document-solve.c */
void hy_document_start_solver(HyDocument *self);
/* Takes both, which may be NULL, and announces the change. */
void hy_document_replace_model(HyDocument *self, HyModel *model, HySettings *settings);
