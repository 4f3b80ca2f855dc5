#include "app/editor/hy-indenter.h"

#include <string.h>

/* A header that is not a variable being assigned, and whose block does not end on the same line. */
#define OPENS                                                                                                \
  "^\\s*(flow|jump|zeno|scene|view|step|function|if|elseif|else|for|while|switch|case|otherwise)\\b"         \
  "(?!\\s*[=+'])(?![^%]*[,;]\\s*end\\b)"
#define CLOSES "^\\s*(end|else|elseif)\\b"

struct _HyIndenter {
  GObject parent_instance;
};

static void indenter_init(GtkSourceIndenterInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(HyIndenter, hy_indenter, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_INDENTER, indenter_init))

static char *line_text(GtkTextBuffer *buffer, int line) {
  GtkTextIter start, end;
  gtk_text_buffer_get_iter_at_line(buffer, &start, line);
  end = start;
  if (!gtk_text_iter_ends_line(&end))
    gtk_text_iter_forward_to_line_end(&end);
  return gtk_text_iter_get_text(&start, &end);
}

static char *indentation_of(const char *line) {
  return g_strndup(line, strspn(line, " \t"));
}

/* That of the header of the block that `line` closes, or NULL. */
static char *header_indentation(GtkTextBuffer *buffer, int line) {
  for (int depth = 0; --line >= 0;) {
    g_autofree char *text = line_text(buffer, line);
    if (g_regex_match_simple("^\\s*(else|elseif|case|otherwise)\\b", text, 0, 0))
      continue;
    if (g_regex_match_simple(CLOSES, text, 0, 0))
      depth++;
    else if (g_regex_match_simple(OPENS, text, 0, 0) && depth-- == 0)
      return indentation_of(text);
  }
  return NULL;
}

static void set_indentation(GtkTextBuffer *buffer, int line, const char *indentation) {
  g_autofree char *text = line_text(buffer, line);
  GtkTextIter start, end;
  gtk_text_buffer_get_iter_at_line(buffer, &start, line);
  gtk_text_buffer_get_iter_at_line_offset(buffer, &end, line, strspn(text, " \t"));
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, indentation, -1);
}

static gboolean is_trigger(GtkSourceIndenter *indenter, GtkSourceView *view, const GtkTextIter *location,
                           GdkModifierType modifiers, guint key) {
  return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) &&
         (modifiers & gtk_accelerator_get_default_mod_mask()) == 0;
}

static void indent(GtkSourceIndenter *indenter, GtkSourceView *view, GtkTextIter *iter) {
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer(iter);
  int line = gtk_text_iter_get_line(iter);
  if (line == 0)
    return;
  g_autofree char *above = line_text(buffer, line - 1);
  g_autofree char *base =
      g_regex_match_simple(CLOSES, above, 0, 0) ? header_indentation(buffer, line - 1) : NULL;
  if (base != NULL)
    set_indentation(buffer, line - 1, base);
  else
    base = indentation_of(above);
  g_autofree char *own = g_strconcat(base, g_regex_match_simple(OPENS, above, 0, 0) ? "    " : "", NULL);
  set_indentation(buffer, line, own);
  gtk_text_buffer_get_iter_at_line_offset(buffer, iter, line, strlen(own));
}

static void indenter_init(GtkSourceIndenterInterface *iface) {
  iface->is_trigger = is_trigger;
  iface->indent = indent;
}

static void hy_indenter_class_init(HyIndenterClass *class) {}

static void hy_indenter_init(HyIndenter *self) {}
