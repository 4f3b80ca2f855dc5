/* Boxes are halved until the model's interval bounds decide them, so no part of a set is missed, however
 * thin. But bounds may be loose, and then leave a band undecided on both sides of an edge, or the whole
 * plane. So points have the last word: an undecided pixel is on an edge if its corners disagree, and if they
 * agree, only if a closer look finds a thin part of the set in it. */
#include "plot/parts/hy-survey.h"

/* In pixels: the side of the first boxes. */
#define FIRST_SIDE 64
/* In pixels. The grid is shifted, so that a line such as x == 0 falls into one row of boxes and not two. */
#define GRID_SHIFT 0.0137
/* With more boxes than this the bounds decide too little, and points alone go on. */
#define MAX_BOXES 20000
/* Operations of the conditions for one picture; halving stops there. */
#define HURRIED_WORK 1e7
#define FULL_WORK 2e9
/* In pixels: the corners of a larger box say too little about its inside. */
#define COARSEST_SIDE 4
/* What a look at a box comes to, by its bounds or its four corners, in looks at a point. */
#define BOX_COST 4
/* How often a pixel is halved in search of a thin part, and a line in search of a surface. */
#define THIN_DEPTH 4
#define BISECTIONS 12

typedef struct {
  HyCorner corner;
  HyMembership sets[2];
} Box;

typedef struct {
  HySurvey *survey;
  const HyPhasePlane *plane;
  const HyFrame *frame;
  gboolean uses_bounds;
  double looks_left;
} Surveyor;

static HyPoint to_plane(const Surveyor *surveyor, HyPoint pixel) {
  const HyScale *scales = surveyor->frame->scales;
  HyRect area = surveyor->frame->panel.area;
  return (HyPoint){hy_scale_value(&scales[0], (pixel.x + GRID_SHIFT) / area.width),
                   hy_scale_value(&scales[1], 1 - (pixel.y + GRID_SHIFT) / area.height)};
}

/* Decides what it can of the sets that are undecided. */
static void enclose(Surveyor *surveyor, HyRect rect, HyMembership sets[2]) {
  HyPoint low = to_plane(surveyor, (HyPoint){rect.x, rect.y + rect.height});
  HyPoint high = to_plane(surveyor, (HyPoint){rect.x + rect.width, rect.y});
  HyMembership found[2] = {sets[0], sets[1]};
  surveyor->plane->enclose((HyRange){low.x, high.x}, (HyRange){low.y, high.y}, found, surveyor->plane->data);
  surveyor->looks_left -= BOX_COST;
  for (guint set = 0; set < 2; set++)
    sets[set] = sets[set] == HY_SET_UNDECIDED ? found[set] : sets[set];
}

static HyMembership enclose_one(Surveyor *surveyor, HyRect rect, guint set) {
  HyMembership sets[2] = {HY_SET_OUTSIDE, HY_SET_OUTSIDE};
  sets[set] = HY_SET_UNDECIDED;
  enclose(surveyor, rect, sets);
  return sets[set];
}

typedef struct {
  HyPoint pixel;
  HyPlanePoint found;
} Sample;

static Sample sample(Surveyor *surveyor, HyPoint pixel) {
  surveyor->looks_left--;
  return (Sample){pixel, surveyor->plane->sample(to_plane(surveyor, pixel), surveyor->plane->data)};
}

static void sample_corners(Surveyor *surveyor, HyCorner corner, int side, Sample corners[4]) {
  for (int i = 0; i < 4; i++)
    corners[i] = sample(surveyor, (HyPoint){corner.x + side * (i & 1), corner.y + side * (i >> 1)});
}

static HyMembership membership(const Sample *point, guint set) {
  return point->found.sets[set] ? HY_SET_INSIDE : HY_SET_OUTSIDE;
}

static gboolean disagree(const Sample corners[4], guint set) {
  for (guint i = 1; i < 4; i++)
    if (membership(&corners[i], set) != membership(corners, set))
      return TRUE;
  return FALSE;
}

/* A corner that a surface parts from the first, or NULL. */
static const Sample *find_parted(const Sample corners[4]) {
  for (guint i = 1; i < 4; i++)
    if (corners[i].found.region != corners[0].found.region)
      return &corners[i];
  return NULL;
}

/* Whether the set changes on a surface between two points, as at an equality, however loose its bounds. */
static gboolean changes_on_surface(Surveyor *surveyor, Sample from, Sample to, guint set) {
  HyMembership around = membership(&from, set);
  if (enclose_one(surveyor, (HyRect){from.pixel.x, from.pixel.y}, set) != around)
    return FALSE;
  for (guint i = 0; i < BISECTIONS; i++) {
    Sample middle = sample(surveyor, hy_point_between(from.pixel, to.pixel, 0.5));
    *(middle.found.region == from.found.region ? &from : &to) = middle;
  }
  HyRect between = {from.pixel.x, from.pixel.y, to.pixel.x - from.pixel.x, to.pixel.y - from.pixel.y};
  return enclose_one(surveyor, between, set) != around;
}

/* Whether what is undecided shrinks to a line or a point as the box is halved. Loose bounds leave all the
 * quarters undecided, or soon none. */
static gboolean narrows_down(Surveyor *surveyor, HyRect rect, guint set, HyMembership around, guint depth) {
  HyRect open[4];
  guint n_open = 0;
  for (int i = 0; i < 4; i++) {
    double width = rect.width / 2, height = rect.height / 2;
    HyRect quarter = {rect.x + width * (i & 1), rect.y + height * (i >> 1), width, height};
    HyMembership found = enclose_one(surveyor, quarter, set);
    if (found == HY_SET_UNDECIDED)
      open[n_open++] = quarter;
    else if (found != around)
      return TRUE;
  }
  for (guint i = 0; i < n_open && n_open < 4; i++)
    if (depth == 1 || narrows_down(surveyor, open[i], set, around, depth - 1))
      return TRUE;
  return FALSE;
}

static gboolean holds_edge(Surveyor *surveyor, const Sample corners[4], int side, guint set) {
  if (disagree(corners, set))
    return TRUE;
  if (surveyor->looks_left < 0)
    return FALSE;
  const Sample *parted = find_parted(corners);
  HyRect rect = {corners[0].pixel.x, corners[0].pixel.y, side, side};
  return (parted && changes_on_surface(surveyor, corners[0], *parted, set)) ||
         narrows_down(surveyor, rect, set, membership(corners, set), THIN_DEPTH);
}

static void fill(const Surveyor *surveyor, HyMask *mask, HyCorner corner, int side) {
  double x = surveyor->frame->panel.area.x + corner.x, y = surveyor->frame->panel.area.y + corner.y;
  hy_mask_fill(mask, x, y, x + side, y + side);
}

static void fill_box(const Surveyor *surveyor, const Box *box, int side, gboolean is_edge) {
  gboolean flows = box->sets[HY_FLOW_SET] == HY_SET_INSIDE, jumps = box->sets[HY_JUMP_SET] == HY_SET_INSIDE;
  guint which = !flows ? HY_JUMP_SET : jumps ? HY_BOTH_SETS : HY_FLOW_SET;
  if (flows || jumps)
    fill(surveyor, surveyor->survey->fills[which], box->corner, side);
  if (!is_edge && (!flows || (jumps && surveyor->plane->jumps_first)))
    fill(surveyor, surveyor->survey->barred, box->corner, side);
}

static void decide(Surveyor *surveyor, Box *box, int side) {
  if (surveyor->uses_bounds) {
    enclose(surveyor, (HyRect){box->corner.x, box->corner.y, side, side}, box->sets);
    return;
  }
  Sample corners[4];
  sample_corners(surveyor, box->corner, side, corners);
  for (guint set = 0; set < 2; set++)
    if (box->sets[set] == HY_SET_UNDECIDED && !disagree(corners, set) && !find_parted(corners))
      box->sets[set] = membership(corners, set);
}

/* Fills in what is decided among the parts of a box, and adds the rest to `open`. */
static void divide(Surveyor *surveyor, const Box *box, HyRect extent, int side, GArray *open) {
  HyRect area = surveyor->frame->panel.area;
  for (int y = box->corner.y; y < MIN(box->corner.y + extent.height, area.height); y += side) {
    for (int x = box->corner.x; x < MIN(box->corner.x + extent.width, area.width); x += side) {
      Box part = {{x, y}, {box->sets[0], box->sets[1]}};
      decide(surveyor, &part, side);
      if (part.sets[0] == HY_SET_UNDECIDED || part.sets[1] == HY_SET_UNDECIDED)
        g_array_append_val(open, part);
      else
        fill_box(surveyor, &part, side, FALSE);
    }
  }
}

static void settle(Surveyor *surveyor, Box box, int side) {
  Sample corners[4];
  sample_corners(surveyor, box.corner, side, corners);
  gboolean is_edge = FALSE;
  for (guint set = 0; set < 2; set++) {
    if (box.sets[set] != HY_SET_UNDECIDED)
      continue;
    if (holds_edge(surveyor, corners, side, set)) {
      g_array_append_val(surveyor->survey->edges[set], box.corner);
      is_edge = TRUE;
    }
    box.sets[set] = membership(corners, set);
  }
  fill_box(surveyor, &box, side, is_edge);
}

/* Halving gives four boxes for each, and about as many again are then settled. */
static gboolean can_halve(const Surveyor *surveyor, guint n_open) {
  return 8.0 * n_open * BOX_COST <= surveyor->looks_left;
}

void hy_survey_init(HySurvey *survey, const HySheet *sheet, const HyFrame *frame, const HyPhasePlane *plane) {
  HyRect area = frame->panel.area;
  *survey = (HySurvey){.barred = hy_mask_new(area, 1), .side = FIRST_SIDE};
  for (guint set = 0; set < HY_N_FILLS; set++)
    survey->fills[set] = hy_mask_new(area, 1);
  for (guint set = 0; set < 2; set++)
    survey->edges[set] = g_array_new(FALSE, FALSE, sizeof(HyCorner));

  double work = sheet->figure->is_hurried ? HURRIED_WORK : FULL_WORK;
  Surveyor surveyor = {survey, plane, frame, TRUE, work / MAX(plane->cost, 1)};
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Box));
  divide(&surveyor, &(Box){.sets = {HY_SET_UNDECIDED, HY_SET_UNDECIDED}}, area, FIRST_SIDE, open);
  for (; survey->side > 1 && can_halve(&surveyor, open->len); survey->side /= 2) {
    g_autoptr(GArray) larger = open;
    open = g_array_new(FALSE, FALSE, sizeof(Box));
    surveyor.uses_bounds &= 4 * larger->len <= MAX_BOXES;
    for (guint i = 0; i < larger->len && !hy_sheet_is_cancelled(sheet); i++)
      divide(&surveyor, &g_array_index(larger, Box, i), (HyRect){0, 0, survey->side, survey->side},
             survey->side / 2, open);
  }
  if (survey->side > COARSEST_SIDE && open->len > 0)
    survey->unknown = hy_mask_new(area, 1);
  for (guint i = 0; i < open->len && !hy_sheet_is_cancelled(sheet); i++) {
    if (survey->unknown)
      fill(&surveyor, survey->unknown, g_array_index(open, Box, i).corner, survey->side);
    else
      settle(&surveyor, g_array_index(open, Box, i), survey->side);
  }
  sheet->plot->is_abridged |=
      sheet->figure->is_hurried && open->len > 0 && (survey->side > 1 || surveyor.looks_left < 0);
}

void hy_survey_clear(HySurvey *survey) {
  for (guint set = 0; set < HY_N_FILLS; set++)
    hy_mask_free(survey->fills[set]);
  for (guint set = 0; set < 2; set++)
    g_array_unref(survey->edges[set]);
  g_clear_pointer(&survey->unknown, hy_mask_free);
  g_clear_pointer(&survey->barred, hy_mask_free);
}
