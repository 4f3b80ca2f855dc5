#include "app/widgets/hy-math-label.h"

#include <math.h>
#include <string.h>

#include "type/hy-label.h"

#define WORD_JOINER "\u2060"

/* Bytes of the label's text. */
typedef struct {
  guint start, end;
  char *notation; /* NULL for code */
} Span;

struct _HyMathLabel {
  AdwBin parent_instance;
  GArray *spans;
  guint font_hash; /* of the font that room was made for */
};

G_DEFINE_FINAL_TYPE(HyMathLabel, hy_math_label, ADW_TYPE_BIN)

HyTypesetter *hy_widget_typesetter(void) {
  static HyTypesetter *typesetter;
  if (!typesetter)
    typesetter = hy_typesetter_new();
  return typesetter;
}

static const PangoFontDescription *font_of(gpointer widget) {
  return pango_context_get_font_description(gtk_widget_get_pango_context(widget));
}

double hy_widget_font_size(GtkWidget *widget) {
  double size = pango_units_to_double(pango_font_description_get_size(font_of(widget)));
  return pango_font_description_get_size_is_absolute(font_of(widget)) ? size : size * 96 / 72;
}

static GtkLabel *label_of(HyMathLabel *self) {
  return GTK_LABEL(adw_bin_get_child(ADW_BIN(self)));
}

static const HyBox *set_span(HyMathLabel *self, const Span *span) {
  const PangoFontDescription *font = font_of(self);
  return hy_typesetter_set(hy_widget_typesetter(),
                           (HyTypeRequest){span->notation, pango_font_description_get_family(font),
                                           pango_font_description_get_weight(font) >= PANGO_WEIGHT_SEMIBOLD});
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, guint start, guint end) {
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_insert(list, attribute);
}

/* The last character of a span becomes a blank as large as its box, and the others vanish. Not the first: an
 * ellipsis takes the shape of the character at which it starts, once for each that it hides, and a label
 * finds its least width by hiding all of a line. */
static void make_room(HyMathLabel *self) {
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  const char *text = gtk_label_get_text(label_of(self));
  double em = hy_widget_font_size(GTK_WIDGET(self));
  for (guint i = 0; i < self->spans->len; i++) {
    Span *span = &g_array_index(self->spans, Span, i);
    if (!span->notation) {
      add_attribute(attributes, pango_attr_family_new("Monospace"), span->start, span->end);
      continue;
    }
    const HyBox *box = set_span(self, span);
    int ascent = (int)ceil(MAX(box->ascent + 0.05, 0.9) * em),
        descent = (int)ceil(MAX(box->descent, 0.2) * em);
    PangoRectangle room = {0, -ascent * PANGO_SCALE, pango_units_from_double(box->width * em),
                           (ascent + descent) * PANGO_SCALE},
                   none = {0};
    guint last = g_utf8_prev_char(text + span->end) - text;
    add_attribute(attributes,
                  pango_attr_shape_new_with_data(&room, &room, GUINT_TO_POINTER(i + 1), NULL, NULL), last,
                  span->end);
    if (last > span->start)
      add_attribute(attributes, pango_attr_shape_new(&none, &none), span->start, last);
    add_attribute(attributes, pango_attr_allow_breaks_new(FALSE), span->start, span->end);
    add_attribute(attributes, pango_attr_insert_hyphens_new(FALSE), span->start, span->end);
  }
  gtk_label_set_attributes(label_of(self), attributes);
  self->font_hash = pango_font_description_hash(font_of(self));
}

static void add_span(HyMathLabel *self, GString *text, const char *shown, const char *notation,
                     gboolean is_last) {
  if (!*shown)
    return;
  Span span = {text->len, .notation = g_strdup(notation)};
  if (notation && !is_last && g_utf8_strlen(shown, -1) == 1)
    g_string_append(text, WORD_JOINER);
  span.end = g_string_append(text, shown)->len;
  g_array_append_val(self->spans, span);
}

static void show(HyMathLabel *self, const GString *text) {
  gtk_label_set_text(label_of(self), text->str);
  make_room(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void hy_math_label_set_notation(HyMathLabel *self, const char *notation) {
  g_autoptr(HyLabel) label = hy_label_parse(notation ? notation : "");
  g_autoptr(GString) text = g_string_new(NULL);
  g_array_set_size(self->spans, 0);
  for (guint i = 0; i < label->pieces->len; i++) {
    const HyLabelPiece *piece = &g_array_index(label->pieces, HyLabelPiece, i);
    if (piece->notation)
      add_span(self, text, piece->text, piece->notation, i + 1 == label->pieces->len);
    else
      g_string_append(text, piece->text);
  }
  show(self, text);
}

void hy_math_label_set_name(HyMathLabel *self, const char *name) {
  g_autofree char *notation = hy_label_from_name(name);
  hy_math_label_set_notation(self, notation);
}

void hy_math_label_set_prose(HyMathLabel *self, const char *prose) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_array_set_size(self->spans, 0);
  for (const char *at = prose, *end = prose + strlen(prose); at < end;) {
    const char *close = *at == '`' ? strchr(at + 1, '`') : NULL;
    gsize length = close ? (gsize)(close + 1 - at) : hy_label_math_length(at, end - at);
    if (length == 0) {
      at += at[0] == '\\' && at[1] == '$';
      g_string_append_c(text, *at++);
      continue;
    }
    g_autofree char *part = close ? g_strndup(at + 1, length - 2) : g_strndup(at, length);
    g_autofree char *plain = close ? NULL : hy_label_to_text(part);
    add_span(self, text, close ? part : plain, close ? NULL : part, at + length == end);
    at += length;
  }
  show(self, text);
}

/* The span whose room this run is, or NULL. */
static const Span *span_of_run(HyMathLabel *self, const PangoLayoutRun *run) {
  if (!run || run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
    return NULL;
  for (const GSList *link = run->item->analysis.extra_attrs; link; link = link->next) {
    const PangoAttrShape *shape = pango_attribute_as_shape(link->data);
    if (shape && shape->data)
      return &g_array_index(self->spans, Span, GPOINTER_TO_UINT(shape->data) - 1);
  }
  return NULL;
}

static void hy_math_label_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  HyMathLabel *self = HY_MATH_LABEL(widget);
  GTK_WIDGET_CLASS(hy_math_label_parent_class)->snapshot(widget, snapshot);
  if (self->spans->len == 0)
    return;
  double em = hy_widget_font_size(widget);
  int left, top;
  gtk_label_get_layout_offsets(label_of(self), &left, &top);
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(-2, 0, gtk_widget_get_width(widget) + 4, gtk_widget_get_height(widget)));
  gdk_cairo_set_source_rgba(cr, &color);
  PangoLayoutIter *iter = pango_layout_get_iter(gtk_label_get_layout(label_of(self)));
  do {
    const Span *span = span_of_run(self, pango_layout_iter_get_run_readonly(iter));
    if (!span)
      continue;
    PangoRectangle room;
    pango_layout_iter_get_run_extents(iter, NULL, &room);
    cairo_save(cr);
    cairo_translate(cr, left + PANGO_PIXELS(room.x),
                    top + PANGO_PIXELS(pango_layout_iter_get_baseline(iter)));
    cairo_scale(cr, em, em);
    hy_box_paint(set_span(self, span), cr);
    cairo_restore(cr);
  } while (pango_layout_iter_next_run(iter));
  pango_layout_iter_free(iter);
  cairo_destroy(cr);
}

static void hy_math_label_css_changed(GtkWidget *widget, GtkCssStyleChange *change) {
  HyMathLabel *self = HY_MATH_LABEL(widget);
  GTK_WIDGET_CLASS(hy_math_label_parent_class)->css_changed(widget, change);
  if (self->spans->len > 0 && label_of(self) && self->font_hash != pango_font_description_hash(font_of(self)))
    make_room(self);
}

static void clear_span(gpointer span) {
  g_free(((Span *)span)->notation);
}

static void hy_math_label_finalize(GObject *object) {
  g_array_unref(HY_MATH_LABEL(object)->spans);
  G_OBJECT_CLASS(hy_math_label_parent_class)->finalize(object);
}

static void hy_math_label_class_init(HyMathLabelClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_math_label_finalize;
  GTK_WIDGET_CLASS(class)->snapshot = hy_math_label_snapshot;
  GTK_WIDGET_CLASS(class)->css_changed = hy_math_label_css_changed;
}

static void hy_math_label_init(HyMathLabel *self) {
  self->spans = g_array_new(FALSE, FALSE, sizeof(Span));
  g_array_set_clear_func(self->spans, clear_span);
}
