#include "type/hy-font.h"

#include <pango/pangocairo.h>

/* The family that is used for `family`, with `fallback` as the second choice. */
static char *resolve(const char *family, const char *fallback) {
  g_autofree char *families = g_strconcat(family, ",", fallback, NULL);
  g_autoptr(PangoFontDescription) wanted = pango_font_description_new();
  pango_font_description_set_family(wanted, families);
  pango_font_description_set_size(wanted, 12 * PANGO_SCALE);
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  PangoFont *font = pango_context_load_font(context, wanted);
  g_autoptr(PangoFontDescription) found = font ? pango_font_describe(font) : NULL;
  g_clear_object(&font);
  g_object_unref(context);
  return found ? g_strdup(pango_font_description_get_family(found)) : NULL;
}

/* A list of families would miss the aliases. One is there if what comes second makes no difference. */
gboolean hy_font_is_installed(const char *family) {
  if (!*family || !g_utf8_validate(family, -1, NULL))
    return FALSE;
  g_autofree char *first = resolve(family, "serif"), *second = resolve(family, "monospace");
  return first && g_strcmp0(first, second) == 0;
}

const char *hy_font_for_face(const char *family, HyFace face) {
  if (face & HY_FACE_ORNATE)
    return "Latin Modern Math,DejaVu Math TeX Gyre,STIX Two Math,Cambria Math,serif";
  if (face & HY_FACE_MONO)
    return "Nimbus Mono PS,Courier New,monospace";
  return family && *family && !(face & HY_FACE_SANS) ? family : HY_FONT_USUAL;
}
