/* Words among which stand mathematics, code and emphasis. Pango breaks the lines, of a text that has the
 * plain form of each formula and leaves room for what the typesetter then draws. */
#pragma once

#include "type/hy-type.h"

typedef struct HyProse HyProse;

/* One paragraph, with $mathematics$, `code`, *emphasis* and **strong emphasis**. An asterisk counts only at
 * the edge of a word and with a partner, so 2*x*y and a * b stay as they are. All else is plain. */
HyProse *hy_prose_parse(const char *paragraph);
/* A label in the notation of hy-label.h. */
HyProse *hy_prose_from_label(const char *notation);
void hy_prose_free(HyProse *prose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyProse, hy_prose_free)

/* Borrowed. It is what a layout gets, and what a screen reader says. */
const char *hy_prose_text(const HyProse *prose);
gboolean hy_prose_has_math(const HyProse *prose);

/* The type of the layout. */
typedef struct {
  HyTypesetter *typesetter;
  const PangoFontDescription *font;
  double em; /* its size, in the layout's pixels */
} HyProseType;

/* For a layout of that text. The caller unrefs them. */
PangoAttrList *hy_prose_attributes(const HyProse *prose, HyProseType type);
/* Draws what such a layout leaves out, with its top left corner at the origin, in the current source. */
void hy_prose_paint_math(const HyProse *prose, HyProseType type, PangoLayout *layout, cairo_t *cr);
