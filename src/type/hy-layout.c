/* Turns the tree into a box, by the rules of Knuth's The TeXbook, chapter 18 and appendix G, cut down.
 *
 * Each part is set on its own, one em to the em, in one of four styles, and is then scaled into its place.
 * The space between two parts depends only on their classes, such as relation or opening fence. Scripts and
 * the parts of a fraction start from standard places, and move away until they keep their clearances. */
#include "type/hy-box-private.h"

#include <math.h>

/* What a font's own fences hold, above and below the axis. */
#define USUAL_REACH 0.5
#define SCRIPT_SPACE 0.04

typedef enum {
  STYLE_DISPLAY,
  STYLE_TEXT,
  STYLE_SCRIPT,
  STYLE_SCRIPT_SCRIPT,
} Style;

static const double sizes[] = {1, 1, 0.74, 0.58};

typedef struct {
  HyShaper *shaper;
  const char *family;
  HyFace weight;
} Setter;

static HyBox *set(const Setter *setter, const HyNoad *noad, Style style);

/* In ems. A digit is so many eighteenths, and so is a letter, counted from a = 1, but not in scripts. */
static double space_between(HyAtomClass left, HyAtomClass right, Style style) {
  static const char *const spaces[] = {
      [HY_CLASS_ORDINARY] = "03de000c",    [HY_CLASS_OPERATOR] = "330e000c", [HY_CLASS_BINARY] = "dd00d00d",
      [HY_CLASS_RELATION] = "ee00e00e",    [HY_CLASS_OPEN] = "00000000",     [HY_CLASS_CLOSE] = "03de000c",
      [HY_CLASS_PUNCTUATION] = "cc0ccccc", [HY_CLASS_INNER] = "c3dec0cc"};
  char code = spaces[left][right];
  return (g_ascii_isdigit(code) ? code - '0' : style < STYLE_SCRIPT ? code - 'a' + 1 : 0) / 18.0;
}

/* A sign with nothing to join on one side, as in −x, is ordinary. `before` is OPEN at the start. */
static HyAtomClass class_at(const HyNoad *list, guint index, HyAtomClass before) {
  const HyNoad *noad = hy_noad_child(list, index);
  if (noad->class != HY_CLASS_BINARY)
    return noad->class;
  do
    index++;
  while (index < hy_noad_count(list) && hy_noad_child(list, index)->kind == HY_NOAD_SPACE);
  HyAtomClass after = index < hy_noad_count(list) ? hy_noad_child(list, index)->class : HY_CLASS_CLOSE;
  gboolean has_left = before == HY_CLASS_ORDINARY || before == HY_CLASS_CLOSE || before == HY_CLASS_INNER;
  gboolean has_right = after != HY_CLASS_RELATION && after != HY_CLASS_CLOSE && after != HY_CLASS_PUNCTUATION;
  return has_left && has_right ? HY_CLASS_BINARY : HY_CLASS_ORDINARY;
}

/* Fonts have these at all sorts of heights, or not at all. */
static gboolean is_drawn_fence(const HyNoad *noad) {
  return (noad->character == '|' && !noad->is_text) ||
         (noad->character > 0x7f && g_utf8_strchr("‖⌊⌋⌈⌉⟨⟩", -1, noad->character));
}

/* Whether it is shaped with its neighbours, as a word or a number. Variables stand alone. */
static gboolean runs_on(const HyNoad *list, const HyNoad *noad) {
  if (noad->kind != HY_NOAD_CHARACTER || is_drawn_fence(noad))
    return FALSE;
  return noad->is_text || (noad->class == HY_CLASS_ORDINARY &&
                           (list->command || !(noad->face & (HY_FACE_ITALIC | HY_FACE_ORNATE))));
}

static HyBox *set_character(const Setter *setter, gunichar character, HyFace face) {
  char text[7] = {0};
  g_unichar_to_utf8(character, text);
  return hy_box_glyphs(setter->shaper, text, setter->family, face | setter->weight);
}

/* Sets the item at `index` with those that run on from it, and moves `index` past them. */
static HyBox *set_items(const Setter *setter, const HyNoad *list, guint *index, Style style) {
  const HyNoad *first = hy_noad_child(list, *index);
  g_autoptr(GString) text = g_string_new(NULL);
  for (; *index < hy_noad_count(list); ++*index) {
    const HyNoad *noad = hy_noad_child(list, *index);
    if (!runs_on(list, noad) || noad->face != first->face)
      break;
    g_string_append_unichar(text, noad->character);
  }
  if (text->len > 0)
    return hy_box_glyphs(setter->shaper, text->str, setter->family, first->face | setter->weight);
  ++*index;
  return set(setter, first, style);
}

static HyBox *set_list(const Setter *setter, const HyNoad *list, Style style) {
  HyBox *row = hy_box_new();
  HyAtomClass before = HY_CLASS_OPEN;
  for (guint i = 0; i < hy_noad_count(list);) {
    const HyNoad *noad = hy_noad_child(list, i);
    if (!list->is_text && noad->kind != HY_NOAD_SPACE) {
      HyAtomClass class = class_at(list, i, before);
      /* The fences of \left and \right are spaced as those typed alone are. */
      double space = space_between(before, noad->kind == HY_NOAD_FENCED ? HY_CLASS_OPEN : class, style);
      hy_box_append_space(row, space);
      before = class;
    }
    hy_box_append(row, set_items(setter, list, &i, style));
  }
  return row;
}

static HyBox *set_scripts(const Setter *setter, const HyNoad *noad, Style style) {
  const double x_height = 0.48, least_gap = 0.14;
  Style small = style < STYLE_SCRIPT ? STYLE_SCRIPT : STYLE_SCRIPT_SCRIPT;
  double scale = sizes[small] / sizes[style];
  HyBox *box = set(setter, hy_noad_child(noad, 0), style);
  HyBox *below = hy_noad_child(noad, 1) ? set(setter, hy_noad_child(noad, 1), small) : NULL;
  HyBox *above = hy_noad_child(noad, 2) ? set(setter, hy_noad_child(noad, 2), small) : NULL;

  /* Scripts of letters stay level with each other. Those of anything else hang from its top and bottom. */
  const HyNoad *base = hy_noad_core(hy_noad_child(noad, 0));
  while (base->kind == HY_NOAD_ACCENT && base->command->kind == HY_COMMAND_ACCENT)
    base = hy_noad_core(hy_noad_child(base, 0));
  gboolean is_letter = base->kind == HY_NOAD_CHARACTER && base->class != HY_CLASS_OPERATOR;
  double rise = fmax(style == STYLE_DISPLAY ? 0.41 : 0.38, is_letter ? 0 : box->ascent - 0.45 * scale);
  double drop = fmax(above ? 0.25 : 0.18, is_letter ? 0 : box->descent - 0.04);
  if (above)
    rise = fmax(rise, above->descent * scale + x_height / 4);
  if (below)
    drop = fmax(drop, below->ascent * scale - 0.8 * x_height);
  if (above && below) {
    double lack = fmax(least_gap - (rise - above->descent * scale) + (below->ascent * scale - drop), 0);
    rise += lack / 2;
    drop += lack / 2;
  }
  double end = box->width, lean = box->overhang;
  if (below) {
    hy_box_append_space(below, 0);
    hy_box_place(box, below, end + 0.01, drop, scale);
  }
  if (above) {
    hy_box_append_space(above, 0);
    hy_box_place(box, above, end + lean + 0.03, -rise, scale);
  }
  box->width = fmax(box->width, end + lean) + SCRIPT_SPACE;
  box->overhang = 0;
  return box;
}

static HyBox *set_fraction(const Setter *setter, const HyNoad *noad, Style style) {
  const double margin = 0.1, overshoot = 0.06;
  Style own = noad->command->value > 0 ? STYLE_DISPLAY : noad->command->value < 0 ? STYLE_TEXT : style;
  Style small = MIN(own + 1, STYLE_SCRIPT_SCRIPT);
  double scale = sizes[small] / sizes[style];
  gboolean is_full = own == STYLE_DISPLAY;
  HyBox *above = set(setter, hy_noad_child(noad, 0), small),
        *below = set(setter, hy_noad_child(noad, 1), small);
  hy_box_append_space(above, 0);
  hy_box_append_space(below, 0);
  double clearance = (is_full ? 0.14 : 0.09) + HY_RULE_THICKNESS / 2;
  double rise = fmax(is_full ? 0.62 : 0.44, HY_BOX_AXIS + clearance + above->descent * scale);
  double drop = fmax(is_full ? 0.6 : 0.34, below->ascent * scale + clearance - HY_BOX_AXIS);
  HyBox *box = hy_box_new();
  box->width = fmax(above->width, below->width) * scale + 2 * (margin + overshoot);
  hy_box_add_rule(box, margin, -HY_BOX_AXIS - HY_RULE_THICKNESS / 2, box->width - 2 * margin,
                  HY_RULE_THICKNESS);
  hy_box_place(box, above, (box->width - above->width * scale) / 2, -rise, scale);
  hy_box_place(box, below, (box->width - below->width * scale) / 2, drop, scale);
  return box;
}

static HyBox *enclose(const Setter *setter, const HyNoad *noad, HyBox *body) {
  double reach = fmax(body->ascent - HY_BOX_AXIS, body->descent + HY_BOX_AXIS) + 0.02;
  const gunichar fences[] = {noad->character, noad->right};
  HyBox *row = hy_box_new();
  for (guint side = 0; side < 2; side++) {
    gboolean fits = reach < USUAL_REACH + 0.12 && fences[side] && fences[side] < 0x80 && fences[side] != '|';
    hy_box_append(row, fits ? set_character(setter, fences[side], HY_FACE_UPRIGHT)
                            : hy_box_fence(fences[side], fmax(reach, USUAL_REACH)));
    if (side == 1)
      break;
    hy_box_append_space(row, fences[0] && reach > 0.8 ? 0.1 : 0);
    hy_box_append(row, body);
    hy_box_append_space(row, fences[1] && reach > 0.8 ? 0.1 : 0);
  }
  return row;
}

/* Takes over its cells, and returns where the row ends below `top`. */
static double place_row(HyBox *grid, const HyNoad *table, HyBox **cells, guint count, const double *widths,
                        double top) {
  /* Rows are equally high while they hold no more than scripts, so that two matrices stay level. */
  const double column_gap = 0.95, clearance = 0.15, highest = 1.02, deepest = 0.45;
  double ascent = 0.92, descent = 0.4, x = 0;
  for (guint i = 0; i < count; i++) {
    ascent = fmax(ascent, cells[i]->ascent > highest ? cells[i]->ascent + clearance : 0);
    descent = fmax(descent, cells[i]->descent > deepest ? cells[i]->descent + clearance : 0);
  }
  for (guint i = 0; i < count; i++) {
    char alignment = hy_noad_column_alignment(table, i);
    double slack = (widths[i] - cells[i]->width) * (alignment == 'l' ? 0 : alignment == 'c' ? 0.5 : 1);
    hy_box_place(grid, cells[i], x + slack, top + ascent, 1);
    x += widths[i] + column_gap;
  }
  return top + ascent + descent;
}

static HyBox *set_table(const Setter *setter, const HyNoad *table, Style style) {
  const double trim = 0.06;
  g_autofree double *widths = g_new0(double, hy_noad_columns(table));
  g_autoptr(GPtrArray) cells = g_ptr_array_new();
  for (guint i = 0; i < hy_noad_count(table); i++) {
    const HyNoad *row = hy_noad_child(table, i);
    for (guint column = 0; column < hy_noad_count(row); column++) {
      HyBox *cell = set(setter, hy_noad_child(row, column), MAX(style, STYLE_TEXT));
      hy_box_append_space(cell, 0);
      widths[column] = fmax(widths[column], cell->width);
      g_ptr_array_add(cells, cell);
    }
  }
  HyBox *grid = hy_box_new(), *centred = hy_box_new();
  double height = 0;
  for (guint i = 0, first = 0; i < hy_noad_count(table); i++) {
    guint count = hy_noad_count(hy_noad_child(table, i));
    height = place_row(grid, table, (HyBox **)cells->pdata + first, count, widths, height);
    first += count;
  }
  hy_box_place(centred, grid, 0, -height / 2 - HY_BOX_AXIS, 1);
  centred->ascent = height / 2 + HY_BOX_AXIS - trim;
  centred->descent = height / 2 - HY_BOX_AXIS - trim;
  return enclose(setter, table, centred);
}

/* ∑ and ∫ are larger than letters, and centred on the axis. */
static HyBox *enlarge(HyBox *sign, Style style) {
  HyBox *box = hy_box_new();
  double scale = (style == STYLE_DISPLAY ? 1.4 : 1.05) / fmax(sign->ascent + sign->descent, 0.5);
  hy_box_place(box, sign, 0, scale * (sign->ascent - sign->descent) / 2 - HY_BOX_AXIS, scale);
  return box;
}

static HyBox *set_atom(const Setter *setter, const HyNoad *noad, Style style) {
  if (is_drawn_fence(noad))
    return hy_box_fence(noad->character, USUAL_REACH);
  HyBox *box = set_character(setter, noad->character, noad->face);
  if (noad->class == HY_CLASS_OPERATOR)
    return enlarge(hy_box_trim(box), style);
  return noad->class == HY_CLASS_RELATION || noad->class == HY_CLASS_BINARY ? hy_box_trim(box) : box;
}

static HyBox *set_blank(double width, HyBox *as_tall) {
  HyBox *box = hy_box_new();
  box->width = width;
  if (as_tall) {
    box->ascent = as_tall->ascent;
    box->descent = as_tall->descent;
    hy_box_free(as_tall);
  }
  return box;
}

static HyBox *set(const Setter *setter, const HyNoad *noad, Style style) {
  switch (noad->kind) {
  case HY_NOAD_CHARACTER:
    return set_atom(setter, noad, style);
  case HY_NOAD_SPACE:
    return set_blank(noad->command->value / 18.0, NULL);
  case HY_NOAD_PHANTOM:
    return set_blank(0, set(setter, hy_noad_child(noad, 0), style));
  case HY_NOAD_BIG_FENCE:
    return hy_box_fence(noad->character, noad->command->value / 20.0);
  case HY_NOAD_LIST:
  case HY_NOAD_FUNCTION:
    return set_list(setter, noad, style);
  case HY_NOAD_SCRIPTS:
    return set_scripts(setter, noad, style);
  case HY_NOAD_FRACTION:
    return set_fraction(setter, noad, style);
  case HY_NOAD_ROOT:
    return hy_box_root(set(setter, hy_noad_child(noad, 0), style),
                       hy_noad_child(noad, 1) ? set(setter, hy_noad_child(noad, 1), STYLE_SCRIPT_SCRIPT)
                                              : NULL,
                       sizes[STYLE_SCRIPT_SCRIPT] / sizes[style]);
  case HY_NOAD_ACCENT:
    return hy_box_accent(set(setter, hy_noad_child(noad, 0), style), noad->command->detail,
                         noad->command->kind == HY_COMMAND_WIDE);
  case HY_NOAD_FENCED:
    return enclose(setter, noad, set(setter, hy_noad_child(noad, 0), style));
  case HY_NOAD_TABLE:
    return set_table(setter, noad, style);
  }
  g_assert_not_reached();
}

HyBox *hy_box_from_noad(HyShaper *shaper, const HyNoad *list, const char *family, gboolean is_bold,
                        gboolean is_displayed) {
  Setter setter = {shaper, family, is_bold ? HY_FACE_BOLD : HY_FACE_UPRIGHT};
  HyBox *box = set(&setter, list, is_displayed ? STYLE_DISPLAY : STYLE_TEXT);
  hy_box_append_space(box, 0);
  box->width = fmax(box->width, 0);
  return box;
}
