/* A model: a hybrid system, and all that its files say about it. A front end fills it in and finishes it;
 * from then on it is immutable and shared between threads. */
#pragma once

#include "model/hy-view-setup.h"
#include "syntax/hy-parse.h"
#include "system/hy-settings.h"

#include <gio/gio.h>

typedef struct HyScene HyScene;

/* A variable of a HyEQ script that the model needs, and whose statement could not be evaluated. */
typedef struct {
  char *name;
  HyDiagnostic *reason;
  char *supplied; /* the expression that was given in its place, or NULL */
} HyMissingValue;

typedef enum {
  HY_MAP_FLOW,
  HY_MAP_FLOW_SET,
  HY_MAP_JUMP,
  HY_MAP_JUMP_SET,
  HY_N_MAPS,
} HyMap;

typedef struct {
  HySystem *system;
  char *path;        /* the file or folder that was opened; NULL if it is bundled or unsaved */
  char *title;       /* never NULL: the file's name, for want of a better one */
  char *description; /* or NULL. Its lines are joined; "\n\n" parts paragraphs. */
  char *group;       /* or NULL */

  /* The .hyarc file, whose source has the text. NULL where a .m file was opened directly. */
  HyTree *tree;
  HyViewSetup *view;   /* empty if it has none */
  HyScene *scene;      /* or NULL: see hy-scene.h */
  GPtrArray *steps;    /* HyLessonStep: see hy-lesson.h */
  GPtrArray *warnings; /* HyDiagnostic: lines that seem not to do what was meant */

  /* The rest is empty or NULL but for HyEQ files. */
  char *matlab_path; /* the .m file or folder: `path`, or what the .hyarc file refers to */
  GPtrArray
      *matlab_trees;    /* HyTree: each file that was read, the main one first; a source's name is its path */
  GPtrArray *skipped;   /* HyDiagnostic: the statement, and why it was left out */
  GPtrArray *missing;   /* HyMissingValue */
  GArray *solver_calls; /* HySpan, into matlab_trees */
  GPtrArray *call_names; /* for each, the variable that gets its solution, or NULL */
  guint call;            /* which of them this is, from 1 */
  gboolean has_typed_x0; /* a class that no script solves, whose initial state the user gave */
  /* f, C, g and D as written: a FUNCTION or a LAMBDA in matlab_trees, or NULL. */
  const HyAst *maps[HY_N_MAPS];

  struct HyModelPrivate *private;
} HyModel;

HyModel *hy_model_ref(HyModel *model);
void hy_model_unref(HyModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyModel, hy_model_unref)

/* Compiles a tree from hy_parse_model that has no `use` line. `path` and `cancellable` may be NULL. Being
 * cancelled is a problem like any other: ask `cancellable` to tell them apart. */
HyModel *hy_model_compile(HyTree *tree, const char *path, GCancellable *cancellable, HyDiagnostic **problem);
/* Parses `text` first. `name` is what errors call it. */
HyModel *hy_model_compile_text(const char *name, const char *text, HyDiagnostic **problem);

/* A hash of the equations. Defaults, spans, comments and plots do not count, so a Save keeps it. */
gsize hy_model_fingerprint(const HyModel *model);

/* The entry of `missing` with that name, or NULL. */
const HyMissingValue *hy_model_find_missing(const HyModel *model, const char *name);

typedef enum {
  HY_NAME_PARAMETER,
  HY_NAME_STATE,
  HY_NAME_OUTPUT,
  HY_NAME_DEFINITION,
  HY_NAME_FUNCTION,
} HyNameKind;

typedef struct {
  const char *name;
  const char *label; /* or NULL */
  HyNameKind kind;
} HyName;

/* The model's own names (HyName), for completion. The caller frees the array; the strings are the model's. */
GArray *hy_model_names(const HyModel *model);
/* The words that mean something at the start of a line or in a declaration, ending in NULL. */
const char *const *hy_model_keywords(void);
