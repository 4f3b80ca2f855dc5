#include "simulink/hy-element-private.h"

#include <glib/gi18n-lib.h>

static void free_element(gpointer data) {
  HyElement *element = data;
  g_clear_pointer(&element->values, g_hash_table_unref);
  g_ptr_array_unref(element->children);
  g_free(element);
}

static HyElement *new_element(const char *name) {
  HyElement *element = g_new(HyElement, 1);
  *element = (HyElement){name, .children = g_ptr_array_new_with_free_func(free_element)};
  return element;
}

HyElementTree *hy_element_tree_new(void) {
  HyElementTree *tree = g_new(HyElementTree, 1);
  *tree = (HyElementTree){new_element(""), g_string_chunk_new(1 << 16)};
  return tree;
}

void hy_element_tree_free(HyElementTree *tree) {
  free_element(tree->root);
  g_string_chunk_free(tree->strings);
  g_free(tree);
}

const char *hy_element_value(const HyElement *element, const char *key, const char *fallback) {
  const char *value =
      element != NULL && element->values != NULL ? g_hash_table_lookup(element->values, key) : NULL;
  return value != NULL ? value : fallback;
}

const HyElement *hy_element_child(const HyElement *element, const char *name) {
  for (guint i = 0; element != NULL && i < element->children->len; i++)
    if (g_str_equal(((const HyElement *)element->children->pdata[i])->name, name))
      return element->children->pdata[i];
  return NULL;
}

const HyElement *hy_element_holding(const HyElement *element, const char *key) {
  if (element == NULL || g_str_equal(element->name, "System"))
    return NULL;
  const HyElement *holder = hy_element_value(element, key, NULL) != NULL ? element : NULL;
  for (guint i = 0; holder == NULL && i < element->children->len; i++)
    holder = hy_element_holding(element->children->pdata[i], key);
  return holder;
}

void hy_element_collect(const HyElement *element, const char *name, GPtrArray *found) {
  if (element == NULL || g_str_equal(element->name, "System"))
    return;
  if (g_str_equal(element->name, name) || g_str_equal(hy_element_value(element, "ClassName", ""), name))
    g_ptr_array_add(found, (gpointer)element);
  for (guint i = 0; i < element->children->len; i++)
    hy_element_collect(element->children->pdata[i], name, found);
}

typedef struct {
  HyElementTree *tree;
  HyElement *open[HY_MAX_ELEMENT_DEPTH + 1];
  guint depth;
  const char *key; /* of the value whose text is being gathered, or NULL */
  GString *text;
} Reader;

static gboolean count_entry(Reader *reader, GError **error) {
  if (++reader->tree->n_entries <= HY_MAX_FILE_ENTRIES)
    return TRUE;
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
              _("this diagram is too large: the limit is %u elements and values"), HY_MAX_FILE_ENTRIES);
  return FALSE;
}

static const char *keep(Reader *reader, const char *text) {
  return g_string_chunk_insert(reader->tree->strings, text);
}

static gboolean open_element(Reader *reader, const char *name, GError **error) {
  if (reader->depth == HY_MAX_ELEMENT_DEPTH) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                _("this diagram nests too deeply: the limit is %u levels"), HY_MAX_ELEMENT_DEPTH);
    return FALSE;
  }
  HyElement *element = new_element(keep(reader, name));
  g_ptr_array_add(reader->open[reader->depth]->children, element);
  reader->open[++reader->depth] = element;
  return count_entry(reader, error);
}

/* `key` must be kept already. */
static gboolean set_value(Reader *reader, const char *key, const char *value, GError **error) {
  HyElement *element = reader->open[reader->depth];
  if (element->values == NULL)
    element->values = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_insert(element->values, (gpointer)key, (gpointer)keep(reader, value));
  return count_entry(reader, error);
}

static void on_start(GMarkupParseContext *context, const char *name, const char **keys, const char **values,
                     gpointer data, GError **error) {
  Reader *reader = data;
  g_string_truncate(reader->text, 0);
  if (reader->key != NULL) {
    g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, _("a value holds an element"));
  } else if (g_str_equal(name, "P")) {
    reader->key = "";
    for (guint i = 0; keys[i] != NULL; i++)
      if (g_str_equal(keys[i], "Name"))
        reader->key = keep(reader, values[i]);
  } else {
    gboolean ok = open_element(reader, name, error);
    for (guint i = 0; ok && keys[i] != NULL; i++)
      ok = set_value(reader, keep(reader, keys[i]), values[i], error);
  }
}

static void on_end(GMarkupParseContext *context, const char *name, gpointer data, GError **error) {
  Reader *reader = data;
  if (reader->key != NULL)
    set_value(reader, g_steal_pointer(&reader->key), reader->text->str, error);
  else
    reader->open[reader->depth--]->text = keep(reader, reader->text->str);
  g_string_truncate(reader->text, 0);
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                    GError **error) {
  g_string_append_len(((Reader *)data)->text, text, (gssize)length);
}

gboolean hy_element_tree_add_part(HyElementTree *tree, const char *path, const char *xml, GError **error) {
  static const GMarkupParser parser = {on_start, on_end, on_text};
  g_autoptr(GString) text = g_string_new(NULL);
  Reader reader = {tree, {tree->root}, .text = text};
  g_autoptr(GMarkupParseContext) context =
      g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &reader, NULL);
  g_autoptr(GError) failure = NULL;
  if (open_element(&reader, path, &failure) &&
      (xml == NULL || (g_markup_parse_context_parse(context, xml, -1, &failure) &&
                       g_markup_parse_context_end_parse(context, &failure))))
    return TRUE;
  if (failure->domain != G_MARKUP_ERROR) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
  }
  /* The parser's own message would quote the file, however long and odd that is. */
  int line = 0;
  g_markup_parse_context_get_position(context, &line, NULL);
  g_autofree char *shown = g_strescape(path, NULL);
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
              _("this file is damaged: line %d of its part %s is not valid XML"), line, shown);
  return FALSE;
}

/* Appends what is between the quotes, which must end the line. */
static gboolean unquote(GString *text, const char *quoted) {
  const char *at = quoted + 1;
  for (; *at != '"'; at++) {
    gboolean is_escaped = *at == '\\';
    if (*(at += is_escaped) == '\0')
      return FALSE;
    g_string_append_c(text, is_escaped && *at == 'n' ? '\n' : is_escaped && *at == 't' ? '\t' : *at);
  }
  return at[1] == '\0';
}

/* A list is written as several values named Cell, which become elements, as they are in XML. */
static gboolean finish_value(Reader *reader, GError **error) {
  const char *key = g_steal_pointer(&reader->key);
  if (key == NULL || !g_str_equal(key, "Cell"))
    return key == NULL || set_value(reader, key, reader->text->str, error);
  if (!open_element(reader, key, error))
    return FALSE;
  reader->open[reader->depth--]->text = keep(reader, reader->text->str);
  return TRUE;
}

/* A line is `Name {`, `}`, `Key value`, or more of a quoted value. A slip in it leaves `error` unset. */
static gboolean read_line(Reader *reader, char *line, GError **error) {
  if (*line == '"')
    return reader->key != NULL && unquote(reader->text, line);
  if (!finish_value(reader, error))
    return FALSE;
  if (g_str_equal(line, "}"))
    return reader->depth-- > 0;
  char *gap = line + strcspn(line, " \t"), *value = gap + strspn(gap, " \t");
  *gap = '\0';
  if (g_str_equal(value, "{"))
    return open_element(reader, line, error);
  reader->key = keep(reader, line + (*line == '$'));
  g_string_assign(reader->text, *value == '"' ? "" : value);
  return reader->depth > 0 && (*value != '"' || unquote(reader->text, value));
}

gboolean hy_element_tree_add_mdl(HyElementTree *tree, char *text, GError **error) {
  g_autoptr(GString) value = g_string_new(NULL);
  Reader reader = {tree, {tree->root}, .text = value};
  GError *failure = NULL;
  guint number = 0;
  gboolean ok = TRUE;
  for (char *line = text, *next; ok && *line != '\0'; line = next, number++) {
    next = line + strcspn(line, "\n");
    if (*next != '\0')
      *next++ = '\0';
    g_strstrip(line);
    ok = *line == '\0' || *line == '#' || read_line(&reader, line, &failure);
  }
  if (failure != NULL)
    g_propagate_error(error, failure);
  else if (!ok && tree->root->children->len == 0)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("this is not a Simulink diagram"));
  else if (!ok || reader.depth > 0)
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("this file is damaged or cut short at line %u"),
                number);
  return ok && reader.depth == 0;
}
