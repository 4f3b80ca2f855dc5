/* Whether jumps accumulate, when, and at which state: from the jumps alone. */
#pragma once

#include "arc/hy-arc.h"
#include "solve/zeno/hy-pattern.h"
#include "system/hy-options.h"

typedef enum {
  HY_FORECAST_GO_ON,
  HY_FORECAST_CLOSE,      /* the time left is within the tolerance */
  HY_FORECAST_LOST_IN_T,  /* the next flow would be lost in the rounding of t */
  HY_FORECAST_UNRESOLVED, /* rounding would decide the next flow */
} HyForecastVerdict;

typedef struct {
  const HyOptions *options;
  HyFlows flows;
  HyPattern pattern;   /* when last looked for */
  gsize looked_at;     /* the count of flows then */
  double shortest;     /* flow at any look */
  HyPattern shrinking; /* the latest that was found, unless a long flow has come since */
  guint n_unresolved;  /* flows in a row that rounding has had a hand in */
} HyForecast;

/* Forgets all flows. */
void hy_forecast_begin(HyForecast *forecast, const HyOptions *options);
/* Adds a flow that a jump at `t` has ended, and says whether the solution has got as far as it can. */
HyForecastVerdict hy_forecast_add(HyForecast *forecast, HyFlow flow, double t);

/* Looks for the pattern anew, given that the solution has since flowed for `length` with no jump. */
gboolean hy_forecast_holds(HyForecast *forecast, double length);
/* The limit by the pattern last found, whose jumps are in `arc`. The caller frees its state. */
HyZeno hy_forecast_limit(const HyForecast *forecast, const HyArc *arc);
