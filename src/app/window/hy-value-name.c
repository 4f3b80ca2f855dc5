#include "app/window/hy-value-name.h"

#include "app/widgets/hy-math-label.h"
#include "type/hy-label.h"

/* In characters: a longer label is a remark. */
#define LONGEST_TITLE 32

struct _HyValueName {
  GtkBox parent_instance;
  HyMathLabel *symbol, *label;
  char *spoken;
};

G_DEFINE_FINAL_TYPE(HyValueName, hy_value_name, GTK_TYPE_BOX)

/* No label can stand for a symbol, or for one element of a vector. */
static gboolean is_word(const char *name) {
  g_autofree char *subscript = NULL;
  return !hy_name_split(name, &subscript) && !strchr(name, '(');
}

static gboolean is_remark(const char *label, const char *name) {
  return !g_str_match_string(name, label, FALSE) && g_utf8_strlen(label, -1) > LONGEST_TITLE;
}

void hy_value_name_set(HyValueName *self, const char *name, const char *label) {
  g_autofree char *text = label && *label ? hy_label_to_text(label) : NULL;
  g_free(self->spoken);
  self->spoken = g_strjoin(", ", name, text, NULL);
  hy_math_label_set_name(self->symbol, name);
  hy_math_label_set_notation(self->label, label);
  /* Side by side, a word and a remark would both be cut. */
  gboolean is_stacked = text && is_word(name) && is_remark(text, name);
  g_object_set(self, "orientation", is_stacked ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL,
               "spacing", is_stacked ? 0 : 8, NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->symbol), !text || !is_word(name) || is_stacked);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self), self->spoken);
}

const char *hy_value_name_get_spoken(HyValueName *self) {
  return self->spoken;
}

static void hy_value_name_finalize(GObject *object) {
  g_free(HY_VALUE_NAME(object)->spoken);
  G_OBJECT_CLASS(hy_value_name_parent_class)->finalize(object);
}

static void hy_value_name_class_init(HyValueNameClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_value_name_finalize;
}

static HyMathLabel *add_part(HyValueName *self, const char *style, GtkWidget *label) {
  GtkWidget *part = g_object_new(HY_TYPE_MATH_LABEL, "child", label, NULL);
  gtk_widget_add_css_class(part, style);
  gtk_box_append(GTK_BOX(self), part);
  return HY_MATH_LABEL(part);
}

static void hy_value_name_init(HyValueName *self) {
  self->symbol = add_part(
      self, "hy-symbol",
      g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 14, NULL));
  gtk_widget_set_halign(GTK_WIDGET(self->symbol), GTK_ALIGN_START);
  self->label =
      add_part(self, "hy-label",
               g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                            PANGO_WRAP_WORD_CHAR, "max-width-chars", 18, "natural-wrap-mode",
                            GTK_NATURAL_WRAP_NONE, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
}
