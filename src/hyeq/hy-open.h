/* The one way to open a model of any kind. It writes nothing, and may be called from any thread. */
#pragma once

#include "model/hy-model.h"

/* Unsaved text, in UTF-8, that stands in for a file. The file need not exist. */
typedef struct {
  const char *path;
  const char *text;
} HyUnsavedText;

/* All of it is borrowed, and may be zero. */
typedef struct {
  /* Which solver call of a script, from 1. With 0: the one that a `use` line names, else the first. */
  guint call;
  /* "NAME=EXPR", ending in NULL; of two for one name the last wins. One whose variable the script could not
   * compute stands in for it, and is listed in the model's `missing`. The others are ignored. */
  const char *const *values;
  /* The initial state, as typed ("1,0"), for a class that no script solves. Without it that is zeros, if the
   * size can be found out. Other models ignore it. */
  const char *x0;
  /* Further measures, such as "peak = max of abs(v)", ending in NULL. */
  const char *const *measures;
  const HyUnsavedText *unsaved;
  guint n_unsaved;
  GCancellable *cancellable;
} HyOpenOptions;

/* What was learnt on the way, whether or not the model opened. */
typedef struct {
  /* The path of each file that was read, data too: those to watch, to offer in an editor, and to keep. */
  GPtrArray *files;
  /* HyMissingValue: each variable that needs a value, or was given one. */
  GPtrArray *missing;
  /* A class with no script, whose initial state nothing gave: it is zeros, or unknown if opening failed. */
  gboolean needs_x0;
  /* What failed is `call`, `x0` or a measure, and not a file. */
  gboolean is_bad_option;
} HyOpenReport;

void hy_open_report_clear(HyOpenReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyOpenReport, hy_open_report_clear)

/* `name` is the path of a .hyarc file, a .m file, a diagram or a folder, or else a bundled model's name.
 * `options` and `report` may be NULL; a report must start as zeros. Being cancelled is a problem like any
 * other. */
HyModel *hy_open_model(const char *name, const HyOpenOptions *options, HyOpenReport *report,
                       HyDiagnostic **problem);
/* The same for the text of a .hyarc file that has no path. Errors call it `name`. */
HyModel *hy_open_model_text(const char *name, const char *text, const HyOpenOptions *options,
                            HyOpenReport *report, HyDiagnostic **problem);

/* Another solver call of the model's script, from the same texts and supplied values. */
HyModel *hy_open_other_call(const HyModel *model, guint call, GCancellable *cancellable,
                            HyDiagnostic **problem);

/* A folder, or a Simulink diagram that is there: a model with no text of its own to edit. */
gboolean hy_is_textless(const char *path);

/* Whether writing to `path` would replace a model, or one of `files` under any of its names. `files` holds
 * paths, as a report's does, and may be NULL. */
gboolean hy_would_replace_input(const char *path, const GPtrArray *files);

/* Whether "NAME=EXPR" stood in for a missing value. If so, do not pass it on to hy_typed_assignment. */
gboolean hy_open_took_value(const HyModel *model, const char *assignment);
