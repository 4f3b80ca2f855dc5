#include "app/explore/hy-readout.h"

#include "view/hy-key-text.h"

#define MAX_VALUES 12
#define DIGITS 5
#define GAP "\u2003"

/* All of a count's, and a few of any other. */
static int count_digits(double value) {
  return value == floor(value) && fabs(value) < 1e12 ? 15 : DIGITS;
}

const char *hy_readout_value(char buffer[HY_NUMBER_SIZE], const HyArc *arc, guint column, double value) {
  const char *name = hy_arc_value_name(arc, column, value);
  return name ? name : hy_number_round(buffer, value, count_digits(value));
}

static void append_named(GString *text, const HyArc *arc, guint column, double value) {
  char buffer[HY_NUMBER_SIZE];
  g_string_append_printf(text, GAP "%s = %s", arc->column_names[column],
                         hy_readout_value(buffer, arc, column, value));
}

static GString *start(double t, double j, double resolution) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "t = %s" GAP "j = %s", HY_ROUNDED(t, CLAMP(hy_digits_for(t, resolution), DIGITS, 15)),
                  HY_ROUNDED(j, 15));
  return text;
}

char *hy_readout_point(const HyArc *arc, const GArray *columns, double t, double j, double resolution) {
  HyArcPlace place = hy_arc_locate(arc, t, j);
  GString *text = start(hy_arc_value_at(arc, place, HY_ARC_T), hy_arc_j(arc, place.row), resolution);
  for (guint i = 0; i < MIN(columns->len, MAX_VALUES); i++) {
    guint column = g_array_index(columns, guint, i);
    /* A plot of t or j itself needs no second reading. */
    if (!g_strv_contains((const char *const[]){"t", "j", NULL}, arc->column_names[column]))
      append_named(text, arc, column, hy_arc_value_at(arc, place, HY_ARC_FIRST_COLUMN + column));
  }
  return g_string_free(text, FALSE);
}

char *hy_readout_jump(const HyArc *arc, const GArray *columns, gsize jump, double resolution) {
  gsize row = arc->jump_rows[jump];
  GString *text = start(hy_arc_t(arc, row), hy_arc_j(arc, row), resolution);
  g_string_append_printf(text, " → %s", HY_ROUNDED(hy_arc_j(arc, row + 1), 15));
  for (guint i = 0; i < MIN(columns->len, MAX_VALUES); i++) {
    guint column = g_array_index(columns, guint, i);
    double before = hy_arc_columns(arc, row)[column], after = hy_arc_columns(arc, row + 1)[column];
    char buffer[HY_NUMBER_SIZE];
    append_named(text, arc, column, before);
    if (after != before)
      g_string_append_printf(text, " → %s", hy_readout_value(buffer, arc, column, after));
  }
  return g_string_free(text, FALSE);
}
