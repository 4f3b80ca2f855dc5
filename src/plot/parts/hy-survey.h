/* Which pixels of a phase portrait are in C and in D, and which are on their edges. */
#pragma once

#include "plot/parts/hy-mask.h"
#include "plot/parts/hy-sheet.h"

enum {
  HY_FLOW_SET,
  HY_JUMP_SET,
  HY_BOTH_SETS,
  HY_N_FILLS
};

/* The top left corner of a square, in pixels from that of the panel. */
typedef struct {
  int x, y;
} HyCorner;

typedef struct {
  HyMask *fills[HY_N_FILLS];
  HyMask *barred;  /* where no solution can flow */
  HyMask *unknown; /* or NULL: what was too much work to decide */
  /* For C and for D, the squares (HyCorner) that hold an edge of the set, or a part too thin to fill. */
  GArray *edges[2];
  int side; /* of those squares */
} HySurvey;

void hy_survey_init(HySurvey *survey, const HySheet *sheet, const HyFrame *frame, const HyPhasePlane *plane);
void hy_survey_clear(HySurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HySurvey, hy_survey_clear)
