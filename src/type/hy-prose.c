#include "type/hy-prose.h"

#include <math.h>
#include <string.h>

#include "type/hy-label.h"

#define WORD_JOINER "\u2060"
#define NO_BREAK_SPACE "\u00a0"

typedef enum {
  SPAN_MATH,
  SPAN_CODE,
  SPAN_EMPHASIS,
  SPAN_STRONG,
} SpanKind;

typedef struct {
  SpanKind kind;
  guint start, end; /* bytes of the text */
  char *notation;   /* of mathematics */
  gboolean is_bold;
} Span;

struct HyProse {
  GString *text;
  GArray *spans;
};

static void clear_span(gpointer span) {
  g_free(((Span *)span)->notation);
}

static HyProse *prose_new(void) {
  HyProse *prose = g_new(HyProse, 1);
  *prose = (HyProse){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Span))};
  g_array_set_clear_func(prose->spans, clear_span);
  return prose;
}

void hy_prose_free(HyProse *prose) {
  g_string_free(prose->text, TRUE);
  g_array_unref(prose->spans);
  g_free(prose);
}

const char *hy_prose_text(const HyProse *prose) {
  return prose->text->str;
}

/* Over what has been added since `start`. */
static void add_span(HyProse *prose, SpanKind kind, gsize start) {
  Span span = {kind, start, prose->text->len};
  g_array_append_val(prose->spans, span);
}

static void add_math(HyProse *prose, const char *plain, const char *notation, gboolean is_bold,
                     gboolean is_last) {
  if (!*plain)
    return;
  Span span = {SPAN_MATH, prose->text->len, .notation = g_strdup(notation), .is_bold = is_bold};
  if (!is_last && g_utf8_strlen(plain, -1) == 1)
    g_string_append(prose->text, WORD_JOINER);
  span.end = g_string_append(prose->text, plain)->len;
  g_array_append_val(prose->spans, span);
}

HyProse *hy_prose_from_label(const char *notation) {
  g_autoptr(HyLabel) label = hy_label_parse(notation);
  HyProse *prose = prose_new();
  for (guint i = 0; i < label->pieces->len; i++) {
    const HyLabelPiece *piece = &g_array_index(label->pieces, HyLabelPiece, i);
    if (piece->notation)
      add_math(prose, piece->text, piece->notation, FALSE, i + 1 == label->pieces->len);
    else
      g_string_append(prose->text, piece->text);
  }
  return prose;
}

/* Reading a paragraph */

typedef struct {
  HyProse *prose;
  const char *start, *end;
  /* For one asterisk and for two: where the open emphasis closes, or NULL; and where it began in the text. */
  const char *closes[2];
  gsize began[2];
  gboolean none_closes[2]; /* from here on, which keeps many stray asterisks from costing their square */
} Reading;

/* The bytes of the code or mathematics that starts here, or 0. */
static gsize verbatim_length(const Reading *reading, const char *at) {
  const char *close = *at == '`' ? strchr(at + 1, '`') : NULL;
  return close ? (gsize)(close + 1 - at) : hy_label_math_length(at, reading->end - at);
}

static gboolean is_escape(const char *at) {
  return at[0] == '\\' && at[1] == '$';
}

static gboolean may_open(const Reading *reading, const char *at, gsize count) {
  gunichar before = at == reading->start ? ' ' : g_utf8_get_char(g_utf8_prev_char(at));
  gunichar after = g_utf8_get_char(at + count);
  return (g_unichar_isspace(before) || g_utf8_strchr("([\"“„‘—", -1, before)) &&
         (g_unichar_isalnum(after) || (after && g_utf8_strchr("$`(\"“„‘¿¡", -1, after)));
}

static gboolean may_close(const char *at, gsize count) {
  gunichar after = g_utf8_get_char(at + count);
  return at[-1] != ' ' && (!after || g_unichar_isspace(after) || g_utf8_strchr(".,;:!?)]\"”“’—", -1, after));
}

static const char *find_close(const Reading *reading, const char *at, gsize count) {
  while (at < reading->end) {
    gsize stars = strspn(at, "*"), skipped = is_escape(at) ? 2 : MAX(stars, verbatim_length(reading, at));
    if (stars == count && may_close(at, count))
      return at;
    at += MAX(skipped, 1);
  }
  return NULL;
}

static gsize read_asterisks(Reading *reading, const char *at) {
  gsize count = strspn(at, "*"), which = count - 1;
  if (count <= 2 && at == reading->closes[which]) {
    add_span(reading->prose, count == 1 ? SPAN_EMPHASIS : SPAN_STRONG, reading->began[which]);
    reading->closes[which] = NULL;
    return count;
  }
  if (count <= 2 && !reading->closes[which] && !reading->none_closes[which] && may_open(reading, at, count)) {
    reading->closes[which] = find_close(reading, at + count, count);
    reading->none_closes[which] = !reading->closes[which];
    reading->began[which] = reading->prose->text->len;
    if (reading->closes[which])
      return count;
  }
  g_string_append_len(reading->prose->text, at, (gssize)count);
  return count;
}

static void read_verbatim(const Reading *reading, const char *at, gsize length) {
  GString *text = reading->prose->text;
  if (*at == '`') {
    gsize start = text->len;
    g_string_append_len(text, at + 1, (gssize)length - 2);
    add_span(reading->prose, SPAN_CODE, start);
    return;
  }
  g_autofree char *notation = g_strndup(at, length);
  g_autofree char *plain = hy_label_to_text(notation);
  add_math(reading->prose, plain, notation, reading->closes[1] != NULL, at + length == reading->end);
}

/* A formula that is typed without dollar signs stays on one line too, if it fits. */
static gsize read_plain(const Reading *reading, const char *at) {
  GString *text = reading->prose->text;
  const char *after_sign = *at == ' ' && at[1] ? g_utf8_next_char(at + 1) : NULL;
  if (after_sign && *after_sign == ' ' && g_utf8_strchr("=+−≤≥<>→", -1, g_utf8_get_char(at + 1))) {
    g_string_append_printf(text, NO_BREAK_SPACE "%.*s" NO_BREAK_SPACE, (int)(after_sign - at - 1), at + 1);
    return after_sign + 1 - at;
  }
  g_string_append_c(text, at[is_escape(at)]);
  return 1 + is_escape(at);
}

HyProse *hy_prose_parse(const char *paragraph) {
  g_autofree char *valid = g_utf8_make_valid(paragraph, -1);
  Reading reading = {prose_new(), valid, valid + strlen(valid)};
  for (const char *at = valid; at < reading.end;) {
    gsize length = verbatim_length(&reading, at);
    if (length > 0)
      read_verbatim(&reading, at, length);
    else
      length = *at == '*' ? read_asterisks(&reading, at) : read_plain(&reading, at);
    at += length;
  }
  return reading.prose;
}

/* Setting it */

static const HyBox *set_math(const Span *span, HyProseType type) {
  gboolean is_bold = span->is_bold || pango_font_description_get_weight(type.font) >= PANGO_WEIGHT_SEMIBOLD;
  return hy_typesetter_set(
      type.typesetter,
      (HyTypeRequest){span->notation, pango_font_description_get_family(type.font), is_bold});
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, guint start, guint end) {
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_insert(list, attribute);
}

/* The last character of a span becomes a blank as large as its box, and the others vanish. Not the first: an
 * ellipsis takes the shape of the character at which it starts, once for each that it hides, and a label
 * finds its least width by hiding all of a line. */
static void make_room(const HyProse *prose, guint number, HyProseType type, PangoAttrList *attributes) {
  const Span *span = &g_array_index(prose->spans, Span, number);
  const HyBox *box = set_math(span, type);
  int ascent = (int)ceil(MAX(box->ascent + 0.05, 0.9) * type.em),
      descent = (int)ceil(MAX(box->descent, 0.2) * type.em);
  PangoRectangle room = {0, -ascent * PANGO_SCALE, pango_units_from_double(box->width * type.em),
                         (ascent + descent) * PANGO_SCALE},
                 none = {0};
  guint last = g_utf8_prev_char(prose->text->str + span->end) - prose->text->str;
  add_attribute(attributes,
                pango_attr_shape_new_with_data(&room, &room, GUINT_TO_POINTER(number + 1), NULL, NULL), last,
                span->end);
  if (last > span->start)
    add_attribute(attributes, pango_attr_shape_new(&none, &none), span->start, last);
  add_attribute(attributes, pango_attr_allow_breaks_new(FALSE), span->start, span->end);
  add_attribute(attributes, pango_attr_insert_hyphens_new(FALSE), span->start, span->end);
}

PangoAttrList *hy_prose_attributes(const HyProse *prose, HyProseType type) {
  PangoAttrList *attributes = pango_attr_list_new();
  for (guint i = 0; i < prose->spans->len; i++) {
    const Span *span = &g_array_index(prose->spans, Span, i);
    if (span->kind == SPAN_MATH)
      make_room(prose, i, type, attributes);
    else
      add_attribute(attributes,
                    span->kind == SPAN_CODE       ? pango_attr_family_new("Monospace")
                    : span->kind == SPAN_EMPHASIS ? pango_attr_style_new(PANGO_STYLE_ITALIC)
                                                  : pango_attr_weight_new(PANGO_WEIGHT_BOLD),
                    span->start, span->end);
  }
  return attributes;
}

/* The span whose room this run is, or NULL. */
static const Span *span_of_run(const HyProse *prose, const PangoLayoutRun *run) {
  if (!run || run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
    return NULL;
  for (const GSList *link = run->item->analysis.extra_attrs; link; link = link->next) {
    const PangoAttrShape *shape = pango_attribute_as_shape(link->data);
    if (shape && shape->data)
      return &g_array_index(prose->spans, Span, GPOINTER_TO_UINT(shape->data) - 1);
  }
  return NULL;
}

void hy_prose_paint_math(const HyProse *prose, HyProseType type, PangoLayout *layout, cairo_t *cr) {
  PangoLayoutIter *iter = pango_layout_get_iter(layout);
  do {
    const Span *span = span_of_run(prose, pango_layout_iter_get_run_readonly(iter));
    if (!span)
      continue;
    PangoRectangle room;
    pango_layout_iter_get_run_extents(iter, NULL, &room);
    cairo_save(cr);
    cairo_translate(cr, pango_units_to_double(room.x),
                    pango_units_to_double(pango_layout_iter_get_baseline(iter)));
    cairo_scale(cr, type.em, type.em);
    hy_box_paint(set_math(span, type), cr);
    cairo_restore(cr);
  } while (pango_layout_iter_next_run(iter));
  pango_layout_iter_free(iter);
}

gboolean hy_prose_has_math(const HyProse *prose) {
  for (guint i = 0; i < prose->spans->len; i++)
    if (g_array_index(prose->spans, Span, i).kind == SPAN_MATH)
      return TRUE;
  return FALSE;
}
