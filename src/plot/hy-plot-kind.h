/* The kinds of plot, and what sets them apart. Their order means nothing. Each has a row in the table of
 * hy-plot-kind.c, which names the functions that lay it out and draw it. */
#pragma once

#include <glib.h>

typedef enum {
  HY_PLOT_OVERVIEW, /* flows, jumps and hybrid together */
  HY_PLOT_FLOWS,    /* against t */
  HY_PLOT_JUMPS,    /* against j */
  HY_PLOT_HYBRID,   /* over (t, j), in 3D */
  HY_PLOT_PHASE,    /* the first two chosen columns, or three in 3D; a single one against t */
  HY_PLOT_DOMAIN,   /* the hybrid time domain */
  HY_PLOT_ZENO,     /* flow lengths and jump times against j */
  HY_PLOT_CHART,    /* `series` */
  HY_PLOT_HEAT_MAP, /* `heat_map` */
  HY_N_PLOT_KINDS,
} HyPlotKind;

/* What a kind makes of a figure's `columns`. */
typedef enum {
  HY_COLUMNS_UNUSED,
  HY_COLUMNS_AS_PANELS, /* a panel for each, or all overlaid in one */
  HY_COLUMNS_AS_AXES,   /* against each other */
} HyColumnUse;

typedef struct {
  const char *name;
  gboolean shows_arcs; /* it draws `traces`, and not the numbers of a sweep */
  HyColumnUse columns;
  gboolean runs_along_t; /* t is a level axis, so that it can close in on a Zeno time */
} HyPlotKindInfo;

const HyPlotKindInfo *hy_plot_kind_info(HyPlotKind kind);
const char *hy_plot_kind_name(HyPlotKind kind);
