#include "app/reference/hy-markdown.h"

#include <md4c.h>
#include <string.h>

#define UNORDERED G_MAXUINT

typedef struct {
  GPtrArray *blocks;
  HyMarkdownBlock *open; /* or NULL */
  GString *markup;
  GArray *lists; /* for each open list, the number of its next item */
  char *bullet;  /* for the next block */
  gboolean is_in_image;
} Reader;

static void free_block(gpointer data) {
  HyMarkdownBlock *block = data;
  g_free(block->bullet);
  g_ptr_array_unref(block->cells);
  g_string_free(block->text, TRUE);
  g_free(block);
}

static void end_cell(Reader *reader) {
  g_ptr_array_add(reader->open->cells, g_strchomp(g_strdup(reader->markup->str)));
  g_string_truncate(reader->markup, 0);
  if (reader->open->kind == HY_MARKDOWN_TABLE)
    g_string_append_c(reader->open->text, '\n');
}

static void end_block(Reader *reader) {
  if (reader->open != NULL && reader->open->kind != HY_MARKDOWN_TABLE)
    end_cell(reader);
  reader->open = NULL;
}

static HyMarkdownBlock *begin_block(Reader *reader, HyMarkdownKind kind) {
  end_block(reader);
  reader->open = g_new0(HyMarkdownBlock, 1);
  *reader->open = (HyMarkdownBlock){kind,
                                    reader->lists->len,
                                    g_steal_pointer(&reader->bullet),
                                    1,
                                    g_ptr_array_new_with_free_func(g_free),
                                    g_string_new(NULL)};
  g_ptr_array_add(reader->blocks, reader->open);
  return reader->open;
}

static void begin_item(Reader *reader) {
  guint *number = &g_array_index(reader->lists, guint, reader->lists->len - 1);
  g_free(reader->bullet);
  reader->bullet = *number == UNORDERED ? g_strdup("•") : g_strdup_printf("%u.", (*number)++);
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data) {
  Reader *reader = data;
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    guint first = type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *)detail)->start : UNORDERED;
    end_block(reader);
    g_array_append_val(reader->lists, first);
  } else if (type == MD_BLOCK_LI) {
    begin_item(reader);
  } else if (type == MD_BLOCK_H) {
    begin_block(reader, HY_MARKDOWN_HEADING)->level = ((MD_BLOCK_H_DETAIL *)detail)->level;
  } else if (type == MD_BLOCK_CODE) {
    begin_block(reader, HY_MARKDOWN_CODE);
  } else if (type == MD_BLOCK_TABLE) {
    begin_block(reader, HY_MARKDOWN_TABLE)->columns = ((MD_BLOCK_TABLE_DETAIL *)detail)->col_count;
  }
  return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data) {
  Reader *reader = data;
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size(reader->lists, reader->lists->len - 1);
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    end_cell(reader);
  else if (type != MD_BLOCK_TR && type != MD_BLOCK_THEAD && type != MD_BLOCK_TBODY)
    end_block(reader);
  return 0;
}

/* The items of a tight list have text, but no paragraph around it. */
static GString *open_markup(Reader *reader) {
  if (reader->open == NULL)
    begin_block(reader, HY_MARKDOWN_PARAGRAPH);
  return reader->markup;
}

static int add_tag(Reader *reader, MD_SPANTYPE type, const char *opening) {
  const char *tag = type == MD_SPAN_EM       ? "i"
                    : type == MD_SPAN_STRONG ? "b"
                    : type == MD_SPAN_CODE   ? "tt"
                                             : NULL;
  if (tag != NULL && !reader->is_in_image)
    g_string_append_printf(open_markup(reader), "%s%s>", opening, tag);
  return 0;
}

/* NULL unless the span links to a page, or a place in this one. */
static char *dup_link(MD_SPANTYPE type, const MD_SPAN_A_DETAIL *detail) {
  g_autofree char *link =
      type == MD_SPAN_A ? g_markup_escape_text(detail->href.text, detail->href.size) : NULL;
  return link && (*link == '#' || (strstr(link, ".md") && !strchr(link, '/'))) ? g_steal_pointer(&link)
                                                                               : NULL;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data) {
  g_autofree char *link = dup_link(type, detail);
  if (link)
    g_string_append_printf(open_markup(data), "<a href=\"%s\">", link);
  ((Reader *)data)->is_in_image |= type == MD_SPAN_IMG;
  return add_tag(data, type, "<");
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data) {
  g_autofree char *link = dup_link(type, detail);
  if (link)
    g_string_append(open_markup(data), "</a>");
  ((Reader *)data)->is_in_image &= type != MD_SPAN_IMG;
  return add_tag(data, type, "</");
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data) {
  Reader *reader = data;
  if (reader->is_in_image)
    return 0;
  g_autoptr(GString) plain = g_string_new_len(text, size);
  if (type == MD_TEXT_SOFTBR)
    g_string_assign(plain, " ");
  GString *markup = open_markup(reader);
  if (type == MD_TEXT_CODE && reader->open->kind == HY_MARKDOWN_TABLE)
    g_string_replace(plain, "\\|", "|", 0);
  g_autofree char *escaped = g_markup_escape_text(plain->str, -1);
  g_string_append(markup, escaped);
  g_string_append(reader->open->text, plain->str);
  return 0;
}

GPtrArray *hy_markdown_parse(const char *text) {
  static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
                                   .enter_block = enter_block,
                                   .leave_block = leave_block,
                                   .enter_span = enter_span,
                                   .leave_span = leave_span,
                                   .text = add_text};
  g_autoptr(GString) markup = g_string_new(NULL);
  g_autoptr(GArray) lists = g_array_new(FALSE, FALSE, sizeof(guint));
  Reader reader = {.blocks = g_ptr_array_new_with_free_func(free_block), .markup = markup, .lists = lists};
  md_parse(text, strlen(text), &parser, &reader);
  g_free(reader.bullet);
  return reader.blocks;
}
