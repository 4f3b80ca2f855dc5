#include "render/hy-typesetter.h"

#include <pango/pangocairo.h>
#include <string.h>

#include "plot/hy-label.h"

/* These share their widths, so an SVG is laid out right with whichever its reader has. */
#define FAMILY "Helvetica,Arial,Liberation Sans,Nimbus Sans,sans-serif"
/* Panning brings new tick labels for ever; past this many texts, all are forgotten. */
#define MAX_TEXTS 3000

typedef struct {
  char *notation;
  double size;
  gboolean bold;
  PangoLayout *layout;
  double width;
} Text;

struct HyTypesetter {
  PangoContext *context;
  GHashTable *texts; /* a set of Text */
};

static guint hash_text(gconstpointer data) {
  const Text *text = data;
  return g_str_hash(text->notation) + (guint)(text->size * 16);
}

static gboolean texts_are_equal(gconstpointer first, gconstpointer second) {
  const Text *a = first, *b = second;
  return a->size == b->size && a->bold == b->bold && strcmp(a->notation, b->notation) == 0;
}

static void free_text(gpointer data) {
  Text *text = data;
  g_object_unref(text->layout);
  g_free(text->notation);
  g_free(text);
}

HyTypesetter *hy_typesetter_new(void) {
  HyTypesetter *typesetter = g_new(HyTypesetter, 1);
  typesetter->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  typesetter->texts = g_hash_table_new_full(hash_text, texts_are_equal, free_text, NULL);

  /* Without hinting, text has the same width at every scale and in every format. */
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(typesetter->context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(typesetter->context, FALSE);
  return typesetter;
}

void hy_typesetter_free(HyTypesetter *typesetter) {
  g_hash_table_unref(typesetter->texts);
  g_object_unref(typesetter->context);
  g_free(typesetter);
}

static void add_attribute(PangoAttrList *attributes, const HyLabelRun *run, PangoAttribute *attribute) {
  attribute->start_index = run->start;
  attribute->end_index = run->end;
  pango_attr_list_insert(attributes, attribute);
}

static PangoAttrList *make_attributes(const HyLabel *label, double size) {
  PangoAttrList *attributes = pango_attr_list_new();
  for (guint i = 0; i < label->runs->len; i++) {
    const HyLabelRun *run = &g_array_index(label->runs, HyLabelRun, i);
    if (run->italic)
      add_attribute(attributes, run, pango_attr_style_new(PANGO_STYLE_ITALIC));
    if (run->level != 0) {
      double rise = run->level > 0 ? HY_SUPERSCRIPT_RISE : HY_SUBSCRIPT_RISE;
      add_attribute(attributes, run, pango_attr_scale_new(HY_SCRIPT_SIZE));
      add_attribute(attributes, run, pango_attr_rise_new(pango_units_from_double(rise * size)));
    }
  }
  return attributes;
}

static PangoLayout *make_layout(const HyTypesetter *typesetter, const Text *text) {
  g_autoptr(HyLabel) label = hy_label_parse(text->notation);
  g_autoptr(PangoAttrList) attributes = make_attributes(label, text->size);
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  pango_font_description_set_family(font, FAMILY);
  pango_font_description_set_absolute_size(font, MAX(text->size, 0.5) * PANGO_SCALE);
  pango_font_description_set_weight(font, text->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);

  PangoLayout *layout = pango_layout_new(typesetter->context);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, label->text->str, (int)label->text->len);
  pango_layout_set_attributes(layout, attributes);
  return layout;
}

/* Good until the next call. */
static const Text *find_text(HyTypesetter *typesetter, const char *notation, double size, gboolean bold) {
  Text wanted = {(char *)notation, size, bold != FALSE};
  Text *text = g_hash_table_lookup(typesetter->texts, &wanted);
  if (text)
    return text;
  if (g_hash_table_size(typesetter->texts) >= MAX_TEXTS)
    g_hash_table_remove_all(typesetter->texts);
  text = g_memdup2(&wanted, sizeof wanted);
  text->notation = g_strdup(notation);
  text->layout = make_layout(typesetter, text);
  int width;
  pango_layout_get_size(text->layout, &width, NULL);
  text->width = pango_units_to_double(width);
  g_hash_table_add(typesetter->texts, text);
  return text;
}

static double measure(const char *notation, double size, gboolean bold, gpointer typesetter) {
  return find_text(typesetter, notation, size, bold)->width;
}

HyTextMetrics hy_typesetter_metrics(HyTypesetter *typesetter) {
  return (HyTextMetrics){measure, typesetter};
}

HyPoint hy_typesetter_origin(HyTypesetter *typesetter, const HyDisplayList *list, const HyItem *item) {
  const HyTextStyle *style = &item->text.style;
  HyPoint position = *hy_item_points(list, item);
  double along = -style->anchor_x * measure(item->text.notation, style->size, style->bold, typesetter);
  double down = (HY_TEXT_ASCENT - style->anchor_y * HY_TEXT_HEIGHT) * style->size;
  HyPoint origin = style->upward ? (HyPoint){position.x + down, position.y - along}
                                 : (HyPoint){position.x + along, position.y + down};
  return (HyPoint){hy_display_list_snap(list, origin.x, 0), hy_display_list_snap(list, origin.y, 0)};
}

void hy_typesetter_show(HyTypesetter *typesetter, cairo_t *cr, const HyItem *item, HyPoint origin) {
  const Text *text = find_text(typesetter, item->text.notation, item->text.style.size, item->text.style.bold);
  cairo_save(cr);
  cairo_translate(cr, origin.x, origin.y);
  if (item->text.style.upward)
    cairo_transform(cr, &(cairo_matrix_t){.yx = -1, .xy = 1});
  cairo_move_to(cr, 0, 0);
  pango_cairo_show_layout_line(cr, pango_layout_get_line_readonly(text->layout, 0));
  cairo_restore(cr);
  cairo_new_path(cr);
}
