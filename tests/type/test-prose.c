/* Which signs of a paragraph are markup, and which stay text. */
#include "type/hy-prose.h"

#include <string.h>

/* The text, with / before each character in italics and # before each bold one. */
static char *mark_up(const char *paragraph) {
  g_autoptr(HyProse) prose = hy_prose_parse(paragraph);
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 10");
  g_autoptr(PangoAttrList) list = hy_prose_attributes(prose, (HyProseType){typesetter, font, 13});
  GSList *attributes = pango_attr_list_get_attributes(list);
  GString *marked = g_string_new(NULL);
  const char *text = hy_prose_text(prose);
  for (guint i = 0; text[i]; i++) {
    for (const GSList *link = attributes; link; link = link->next) {
      const PangoAttribute *each = link->data;
      if (i >= each->start_index && i < each->end_index)
        g_string_append(marked, each->klass->type == PANGO_ATTR_STYLE    ? "/"
                                : each->klass->type == PANGO_ATTR_WEIGHT ? "#"
                                                                         : "");
    }
    g_string_append_c(marked, text[i]);
  }
  g_slist_free_full(attributes, (GDestroyNotify)pango_attribute_destroy);
  return g_string_free(marked, FALSE);
}

static void test_emphasis(void) {
  static const char *const cases[][2] = {
      {"a *bc*, d", "a /b/c, d"},  {"**a?** b", "#a#? b"},     {"(*a*)", "(/a)"},
      {"*a `*` b*", "/a/ /*/ /b"}, {"**a $xy$**", "#a# #x#y"}, {"*a* and *b*", "/a and /b"},
      {"*ä*", "/\xc3/\xa4"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *marked = mark_up(cases[i][0]);
    g_assert_cmpstr(marked, ==, cases[i][1]);
  }
}

static void test_stray_signs(void) {
  static const char *const texts[] = {
      "2*x*y",    "a * b * c",     "T* and x* differ", "(a)*(b)*(c)",     "*.m and *.csv", "a *b",
      "x**2*y**", "_a_ and __b__", "{h} and {0, 1}",   "<b>&amp;</b> %s", "$5 and $6",     "*",
      "***a***",  "one ` quote",   "a *b *c",          "\\val",
  };
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autofree char *marked = mark_up(texts[i]);
    g_assert_cmpstr(marked, ==, texts[i]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/prose/emphasis", test_emphasis);
  g_test_add_func("/prose/stray-signs", test_stray_signs);
  return g_test_run();
}
