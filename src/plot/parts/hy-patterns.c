#include "plot/parts/hy-patterns.h"

/* In font sizes: the least distance between badges, and how often one is tried. */
#define BADGE_ROOM 3.5
#define BADGE_STEP 0.7
#define BADGE_RADIUS 3.1
/* In pixels, along an axis. */
#define HATCH_SPACING 7

static gboolean has_room(const HyBadges *badges, HyLook look, HyPoint place, double em) {
  for (guint i = 0; i < badges->count; i++) {
    HyLook other = badges->all[i].look;
    gboolean is_same = other.badge == look.badge && other.color == look.color && other.line == look.line;
    if (hy_point_distance(badges->all[i].place, place) < (is_same ? BADGE_ROOM : 1) * em)
      return FALSE;
  }
  return TRUE;
}

void hy_badges_follow(HyBadges *badges, const HySheet *sheet, HyLook look, HyPoint from, HyPoint to) {
  double length = hy_point_distance(from, to), step = BADGE_STEP * sheet->em;
  if (look.badge == HY_MARKER_AUTO || !(length > 0))
    return;
  for (badges->travelled += length; badges->travelled >= step && badges->count < HY_MAX_BADGES;) {
    badges->travelled -= step;
    HyPoint place = hy_point_between(to, from, badges->travelled / length);
    if (has_room(badges, look, place, sheet->em)) {
      badges->all[badges->count].place = place;
      badges->all[badges->count++].look = look;
    }
  }
}

void hy_badge_draw(const HySheet *sheet, HyPoint place, HyMarker shape, HyColor color) {
  double radius = BADGE_RADIUS * sheet->weight * (shape == HY_MARKER_CROSS ? 1.3 : 1);
  hy_display_list_add_marker(sheet->list, place, shape, radius, color);
}

void hy_badges_draw(HyBadges *badges, const HySheet *sheet) {
  for (guint i = badges->n_drawn; i < badges->count; i++)
    hy_badge_draw(sheet, badges->all[i].place, badges->all[i].look.badge, badges->all[i].look.color);
  badges->n_drawn = badges->count;
}

void hy_hatch(const HySheet *sheet, const HyMask *mask) {
  HyStroke stroke = {sheet->theme->field, hy_sheet_hairline(sheet)};
  int spacing = (int)ceil(HATCH_SPACING * MAX(sheet->weight, 0.7) * mask->density);
  double size = 1 / mask->density;
  /* Along each line, the column and the row add up to `sum`. */
  for (int sum = 0; sum < mask->columns + mask->rows; sum += spacing) {
    HyPoint start = {NAN, NAN};
    for (int column = MAX(sum - mask->rows + 1, 0), end = MIN(sum + 1, mask->columns); column <= end;
         column++) {
      gboolean is_set = column < end && hy_mask_get_bit(mask, column, sum - column);
      if (is_set == !isnan(start.x))
        continue;
      HyPoint corner = {mask->area.x + column * size, mask->area.y + (sum - column + 1) * size};
      if (!is_set)
        hy_display_list_add_segment(sheet->list, start, corner, stroke);
      start = is_set ? corner : (HyPoint){NAN, NAN};
    }
  }
}
