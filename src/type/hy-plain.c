/* Notation as plain text on one line. */
#include "type/hy-noad-private.h"

typedef struct {
  GString *text;
  gboolean marks_scripts;
  guint scripts; /* that are open */
} Writer;

static void put(Writer *writer, const HyNoad *noad);

static void put_character(Writer *writer, gunichar character) {
  if (character)
    g_string_append_unichar(writer->text, character);
}

static gboolean is_word(const char *text) {
  for (const char *at = g_str_has_prefix(text, "−") ? g_utf8_next_char(text) : text; *at;
       at = g_utf8_next_char(at))
    if (!g_unichar_isalnum(g_utf8_get_char(at)) && !g_unichar_ismark(g_utf8_get_char(at)) && *at != '.')
      return g_utf8_strlen(text, -1) == 1;
  return TRUE;
}

/* What the page shows by position, a line of text must show by parentheses. */
static void put_grouped(Writer *writer, const char *before, const HyNoad *part) {
  gsize start = g_string_append(writer->text, before)->len;
  put(writer, part);
  if (!is_word(writer->text->str + start))
    g_string_append_c(g_string_insert_c(writer->text, (gssize)start, '('), ')');
}

static void put_all(Writer *writer, const HyNoad *list, const char *separator) {
  for (guint i = 0; i < hy_noad_count(list); i++) {
    const HyNoad *item = hy_noad_child(list, i);
    gboolean is_inner = !list->is_text && i > 0 && i + 1 < hy_noad_count(list);
    HyAtomClass before = i > 0 ? hy_noad_child(list, i - 1)->class : HY_CLASS_OPEN;
    gboolean joins =
        item->class == HY_CLASS_RELATION ||
        (item->class == HY_CLASS_BINARY && (before == HY_CLASS_ORDINARY || before == HY_CLASS_CLOSE));
    const char *gap = is_inner && joins && writer->scripts == 0 ? " " : "";
    g_string_append(writer->text, i > 0 && separator ? separator : gap);
    put(writer, item);
    const HyNoad *next = i + 1 < hy_noad_count(list) ? hy_noad_child(list, i + 1) : NULL;
    gboolean names =
        item->kind == HY_NOAD_FUNCTION && !list->is_text && next && next->class == HY_CLASS_ORDINARY;
    g_string_append(writer->text, names ? " " : gap);
  }
}

static void put_scripts(Writer *writer, const HyNoad *noad) {
  put(writer, hy_noad_child(noad, 0));
  writer->scripts++;
  for (guint slot = 1; slot <= 2; slot++) {
    if (hy_noad_child(noad, slot) && writer->marks_scripts)
      put_grouped(writer, slot == 1 ? "_" : "^", hy_noad_child(noad, slot));
    else if (hy_noad_child(noad, slot))
      put(writer, hy_noad_child(noad, slot));
  }
  writer->scripts--;
}

static void put(Writer *writer, const HyNoad *noad) {
  put_character(writer, noad->character);
  switch (noad->kind) {
  case HY_NOAD_SPACE:
    put_character(writer, noad->command->value > 0 ? ' ' : 0);
    break;
  case HY_NOAD_LIST:
  case HY_NOAD_FUNCTION:
  case HY_NOAD_FENCED:
    put_all(writer, noad, NULL);
    break;
  case HY_NOAD_SCRIPTS:
    put_scripts(writer, noad);
    break;
  case HY_NOAD_FRACTION:
    put_grouped(writer, "", hy_noad_child(noad, 0));
    put_grouped(writer, "/", hy_noad_child(noad, 1));
    break;
  case HY_NOAD_ROOT:
    if (hy_noad_child(noad, 1))
      put_grouped(writer, "", hy_noad_child(noad, 1));
    put_grouped(writer, "√", hy_noad_child(noad, 0));
    break;
  case HY_NOAD_ACCENT:
    put_grouped(writer, "", hy_noad_child(noad, 0));
    put_character(writer, noad->command->value);
    break;
  case HY_NOAD_TABLE:
    for (guint i = 0; i < hy_noad_count(noad); i++) {
      g_string_append(writer->text, i > 0 ? "; " : "");
      put_all(writer, hy_noad_child(noad, i), ", ");
    }
    break;
  default:
    break;
  }
  put_character(writer, noad->right);
}

char *hy_noad_to_text(const HyNoad *list, gboolean marks_scripts) {
  Writer writer = {g_string_new(NULL), marks_scripts};
  put(&writer, list);
  return g_string_free(writer.text, FALSE);
}
