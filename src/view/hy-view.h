/* A view: what is drawn of a model and how, as the keys of a `view` block say (docs/figures.md). The window
 * and the command line both draw from this, which is why they give the same picture. Immutable, and shared
 * between threads. */
#pragma once

#include "arc/hy-arc-ops.h"
#include "arc/hy-withheld.h"
#include "model/hy-model.h"
#include "plot/hy-figure.h"

/* With the model's own, as many as have a colour each. */
#define HY_MAX_RUNS 8
#define HY_MAX_LABELS 32
#define HY_MAX_BUNDLE 1000
#define HY_ANY_JUMP_COUNT G_MAXUINT
#define HY_MAX_ZENO_ZOOM 7.0
#define HY_PIXELS_PER_INCH 96.0

typedef struct HyViewKind HyViewKind; /* see hy-view-kinds.h */

typedef enum {
  HY_UNIT_PIXELS,
  HY_UNIT_CENTIMETRES,
  HY_UNIT_MILLIMETRES,
  HY_UNIT_INCHES,
  HY_UNIT_POINTS,
  HY_N_UNITS,
} HyUnit;

const char *hy_unit_symbol(HyUnit unit);
/* How many pixels of 1/96 inch it has. */
double hy_unit_pixels(HyUnit unit);

typedef struct {
  double width, height; /* in pixels */
  HyUnit unit;          /* in which it was written */
} HyPaperSize;

typedef enum {
  HY_LAYOUT_PLAIN,
  HY_LAYOUT_COLUMN,
  HY_LAYOUT_PAGE,
  HY_LAYOUT_SLIDE,
} HyLayout;

typedef enum {
  HY_SWEEP_FAN,
  HY_SWEEP_SUMMARY,
  HY_SWEEP_BIFURCATION,
  HY_SWEEP_HEAT_MAP,
  HY_SWEEP_HISTOGRAM,
  HY_N_SWEEP_KINDS,
} HySweepKind;

typedef enum {
  HY_SPREAD_GRID,
  HY_SPREAD_BOX,
} HyBundleSpread;

typedef enum {
  HY_MOVIE_OF_PLOTS,
  HY_MOVIE_OF_SCENE,
  HY_MOVIE_OF_BOTH,
} HyMovieContent;

typedef struct {
  char *source; /* or NULL: see hy-run-key.h */
  char *name;   /* or NULL */
  guint palette;
  gboolean is_hidden;
  HyTraceStyle style;
} HyViewRun;

typedef enum {
  HY_PROBLEM_OF_KEY,   /* there is no such key */
  HY_PROBLEM_OF_VALUE, /* the value is passed over */
  HY_PROBLEM_MILD,     /* the value is used, but may not show as it was meant to */
} HyViewProblemKind;

typedef struct {
  HyViewProblemKind kind;
  char *key, *message;
} HyViewProblem;

/* An array of HyViewProblem that frees them. */
GPtrArray *hy_view_problems_new(void);
/* `problems` may be NULL. */
void hy_view_problems_add(GPtrArray *problems, HyViewProblemKind kind, const char *key, const char *format,
                          ...) G_GNUC_PRINTF(4, 5);

/* A member is named for its key. Lists are never NULL, text may be, and a limit that is not set is NaN. */
typedef struct {
  const HyViewKind *kind;
  GStrv show, phase, color, log;
  gboolean overlay, logx, logy, sets, field, equal, markzeno, verify;
  HyRange trange, jrange;
  HyInstant at;
  HyWithheld withhold;
  gboolean grow;
  GArray *tlim, *jlim, *ylim, *phaselim, *overlaylim, *lengthlim, *sweeplim; /* HyRange */
  double zoom; /* the powers of ten by which the t axes close in on the Zeno time, wherever that moves */
  HyCamera camera;

  GStrv bands, levels, shade, heat, lyapunov;
  GArray *levelvalues; /* double */
  gboolean borders;
  guint heatcells;

  guint bundle;
  HyBundleSpread bundlespread;
  GStrv bundlefrom;

  HySweepKind sweep;
  GStrv vary;
  char *measure;
  gboolean logmeasure, follow, carry;

  char *forcing, *component, *section;
  guint cyclejumps; /* or HY_ANY_JUMP_COUNT */
  gboolean cycle;
  GArray *orbitlim, *returnlim; /* HyRange */

  HyViewRun runs[HY_MAX_RUNS]; /* run 1, the model's own, comes first */

  char *title, *xlabel, *ylabel, *zlabel, *colorlabel, *labels[HY_MAX_LABELS];
  HyLegendMode legend;
  HyLegendPlace legendplace;
  gboolean grid;

  /* On paper only. The layout has filled in what the keys leave out. */
  HyLayout layout;
  HyPaperSize size;
  double dpi, movie_dpi;
  char *font;
  double fontsize; /* in pixels */
  double linewidth;
  gboolean grayscale;

  HyMovieContent movie;
  double duration, fps; /* 0: the usual */

  GPtrArray *problems;   /* those that the text alone shows; hy-view-check.h finds the others */
  gboolean has_formulas; /* some number is an expression, and may change with the settings */
} HyView;

/* A key that cannot be read has its default. Expressions may use the model's constants and parameters. The
 * model and the settings may be NULL. */
HyView *hy_view_parse(const HyViewSetup *setup, const HyModel *model, const HySettings *settings);
HyView *hy_view_ref(HyView *view);
void hy_view_unref(HyView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyView, hy_view_unref)

/* The part of an arc that `trange` and `jrange` keep. */
HyDomain hy_view_domain(const HyView *view);
/* What the key `bands` names; NULL if it is not given, or is `none`. */
const char *hy_view_band_term(const HyView *view);
/* A figure with nothing in it yet, of the size and in the type for paper. */
HyFigure hy_view_paper(const HyView *view);

/* The names of the keys, ending in NULL, those that take a number without it. The caller frees the array. */
const char **hy_view_list_keys(void);
/* Whether its value is a list in terms of the model's names. */
gboolean hy_view_key_has_names(const char *key);
/* The word that stands for `value` under a key that takes words, such as "dashed" under "flowline". */
const char *hy_view_word(const char *key, int value);
/* "flowcolor2" for "flowcolor" and 2, and the bare name for 1. The caller frees it. */
char *hy_view_numbered_key(const char *name, guint number);
