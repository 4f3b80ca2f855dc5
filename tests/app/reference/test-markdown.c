#include "app/reference/hy-markdown.h"

static const HyMarkdownBlock *assert_block(GPtrArray *blocks, guint index, HyMarkdownKind kind, guint level,
                                           const char *markup) {
  const HyMarkdownBlock *block = blocks->pdata[index];
  g_assert_cmpint(block->kind, ==, kind);
  g_assert_cmpuint(block->level, ==, level);
  g_assert_cmpstr(block->cells->pdata[block->cells->len - 1], ==, markup);
  return block;
}

static void test_blocks(void) {
  g_autoptr(GPtrArray) blocks =
      hy_markdown_parse("## Sets\n\nIf `a < b`\nand **c**, see [this](x.md).\n\n![A `picture`](a.png)\n\n"
                        "```matlab\nx' = 1\n```\n\n3. one\n   - <two>\n4. three\n\n"
                        "| a | b |\n| --- | --- |\n| c | `C\\|D` |\n");
  g_assert_cmpuint(blocks->len, ==, 7);
  assert_block(blocks, 0, HY_MARKDOWN_HEADING, 2, "Sets");
  assert_block(blocks, 1, HY_MARKDOWN_PARAGRAPH, 0,
               "If <tt>a &lt; b</tt> and <b>c</b>, see <a href=\"x.md\">this</a>.");
  g_assert_cmpstr(((HyMarkdownBlock *)blocks->pdata[1])->text->str, ==, "If a < b and c, see this.");
  assert_block(blocks, 2, HY_MARKDOWN_CODE, 0, "x&apos; = 1");
  g_assert_cmpstr(assert_block(blocks, 3, HY_MARKDOWN_PARAGRAPH, 1, "one")->bullet, ==, "3.");
  g_assert_cmpstr(assert_block(blocks, 4, HY_MARKDOWN_PARAGRAPH, 2, "&lt;two&gt;")->bullet, ==, "•");
  g_assert_cmpstr(assert_block(blocks, 5, HY_MARKDOWN_PARAGRAPH, 1, "three")->bullet, ==, "4.");
  g_assert_cmpuint(assert_block(blocks, 6, HY_MARKDOWN_TABLE, 0, "<tt>C|D</tt>")->columns, ==, 2);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/markdown/blocks", test_blocks);
  return g_test_run();
}
