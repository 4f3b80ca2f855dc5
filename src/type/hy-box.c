#include "type/hy-box-private.h"

#include <math.h>

#include "type/hy-font.h"

/* Text is shaped at this many units to the em, and scaled when it is drawn. */
#define SHAPING_SIZE 64.0
#define MAX_LAYOUTS 3000

struct HyShaper {
  PangoContext *context;
  GHashTable *layouts; /* by face, family and text */
};

HyShaper *hy_shaper_new(void) {
  HyShaper *shaper = g_new(HyShaper, 1);
  shaper->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  shaper->layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);

  /* Without hinted metrics, text has the same width at every scale and in every format. */
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(shaper->context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(shaper->context, FALSE);
  return shaper;
}

void hy_shaper_free(HyShaper *shaper) {
  g_hash_table_unref(shaper->layouts);
  g_object_unref(shaper->context);
  g_free(shaper);
}

static PangoLayout *shape(HyShaper *shaper, const char *text, const char *family, HyFace face) {
  g_autofree char *key = g_strdup_printf("%d %s\n%s", face, family, text);
  PangoLayout *layout = g_hash_table_lookup(shaper->layouts, key);
  if (layout)
    return g_object_ref(layout);
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  pango_font_description_set_family(font, family);
  pango_font_description_set_absolute_size(font, SHAPING_SIZE * PANGO_SCALE);
  pango_font_description_set_style(font, face & HY_FACE_ITALIC ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_font_description_set_weight(font, face & HY_FACE_BOLD ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  layout = pango_layout_new(shaper->context);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, text, -1);
  if (g_hash_table_size(shaper->layouts) >= MAX_LAYOUTS)
    g_hash_table_remove_all(shaper->layouts);
  g_hash_table_insert(shaper->layouts, g_steal_pointer(&key), layout);
  return g_object_ref(layout);
}

HyBox *hy_box_new(void) {
  HyBox *box = g_new0(HyBox, 1);
  box->runs = g_array_new(FALSE, FALSE, sizeof(HyGlyphRun));
  box->steps = g_array_new(FALSE, FALSE, sizeof(HyPathStep));
  return box;
}

void hy_box_free(HyBox *box) {
  for (guint i = 0; i < box->runs->len; i++)
    g_object_unref(g_array_index(box->runs, HyGlyphRun, i).layout);
  g_array_unref(box->runs);
  g_array_unref(box->steps);
  g_free(box);
}

HyBox *hy_box_glyphs(HyShaper *shaper, const char *text, const char *family, HyFace face) {
  const double unit = 1 / (SHAPING_SIZE * PANGO_SCALE), slant = 0.24;
  HyGlyphRun run = {
      .size = 1, .face = face, .layout = shape(shaper, text, hy_font_for_face(family, face), face)};
  PangoRectangle ink, logical;
  pango_layout_line_get_extents(pango_layout_get_line_readonly(run.layout, 0), &ink, &logical);
  HyBox *box = hy_box_new();
  box->width = run.width = logical.width * unit;
  box->ascent = fmax(-ink.y * unit, 0);
  box->descent = fmax((ink.y + ink.height) * unit, 0);
  if (face & (HY_FACE_ITALIC | HY_FACE_ORNATE)) {
    run.x = fmax(-ink.x * unit, 0); /* an f reaches back */
    box->overhang = fmax((ink.x + ink.width) * unit - run.width, 0);
    box->middle = run.x + run.width / 2 + slant * box->ascent / 2;
    box->width += run.x;
  }
  g_array_append_val(box->runs, run);
  return box;
}

HyBox *hy_box_trim(HyBox *sign) {
  const double unit = 1 / (SHAPING_SIZE * PANGO_SCALE), widest_bearing = 0.06;
  HyGlyphRun *run = &g_array_index(sign->runs, HyGlyphRun, 0);
  PangoRectangle ink;
  pango_layout_line_get_extents(pango_layout_get_line_readonly(run->layout, 0), &ink, NULL);
  run->x -= fmax(ink.x * unit - widest_bearing, 0);
  sign->width = run->x + fmin(run->width, (ink.x + ink.width) * unit + widest_bearing);
  return sign;
}

void hy_box_place(HyBox *parent, HyBox *box, double x, double y, double scale) {
  for (guint i = 0; i < box->runs->len; i++) {
    HyGlyphRun *run = &g_array_index(box->runs, HyGlyphRun, i);
    *run = (HyGlyphRun){x + run->x * scale, y + run->y * scale, run->size * scale,
                        run->width * scale, run->face,          run->layout};
  }
  for (guint i = 0; i < box->steps->len; i++) {
    HyPathStep *step = &g_array_index(box->steps, HyPathStep, i);
    step->line_width *= scale;
    for (guint k = 0; k < 3; k++) {
      step->x[k] = x + step->x[k] * scale;
      step->y[k] = y + step->y[k] * scale;
    }
  }
  g_array_append_vals(parent->runs, box->runs->data, box->runs->len);
  g_array_append_vals(parent->steps, box->steps->data, box->steps->len);
  parent->width = fmax(parent->width, x + box->width * scale);
  parent->ascent = fmax(parent->ascent, box->ascent * scale - y);
  parent->descent = fmax(parent->descent, box->descent * scale + y);
  g_array_set_size(box->runs, 0);
  hy_box_free(box);
}

void hy_box_append(HyBox *row, HyBox *box) {
  double x = row->width + row->overhang, end = x + box->width;
  row->middle = x == 0 ? box->middle : 0;
  row->overhang = box->overhang;
  hy_box_place(row, box, x, 0, 1);
  row->width = end;
}

void hy_box_append_space(HyBox *row, double width) {
  row->width += row->overhang + width;
  row->overhang = 0;
}

static void paint_step(const HyPathStep *step, cairo_t *cr) {
  switch (step->verb) {
  case HY_PATH_MOVE:
    cairo_move_to(cr, step->x[0], step->y[0]);
    break;
  case HY_PATH_LINE:
    cairo_line_to(cr, step->x[0], step->y[0]);
    break;
  case HY_PATH_CURVE:
    cairo_curve_to(cr, step->x[0], step->y[0], step->x[1], step->y[1], step->x[2], step->y[2]);
    break;
  case HY_PATH_FILL:
    cairo_fill(cr);
    break;
  case HY_PATH_STROKE:
    cairo_set_line_width(cr, step->line_width);
    cairo_stroke(cr);
    break;
  }
}

void hy_box_paint(const HyBox *box, cairo_t *cr) {
  for (guint i = 0; i < box->runs->len; i++) {
    const HyGlyphRun *run = &g_array_index(box->runs, HyGlyphRun, i);
    cairo_save(cr);
    cairo_translate(cr, run->x, run->y);
    cairo_scale(cr, run->size / SHAPING_SIZE, run->size / SHAPING_SIZE);
    cairo_move_to(cr, 0, 0);
    pango_cairo_show_layout_line(cr, pango_layout_get_line_readonly(run->layout, 0));
    cairo_restore(cr);
  }
  cairo_new_path(cr);
  cairo_save(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < box->steps->len; i++)
    paint_step(&g_array_index(box->steps, HyPathStep, i), cr);
  cairo_restore(cr);
}
