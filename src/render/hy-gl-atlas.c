#include "render/hy-gl-atlas.h"

/* In font sizes: room around a text's box for ink that leans out of it. */
#define MARGIN 0.25

/* Texts stand side by side on shelves. Upright ones are few, and get a shelf as tall as they are. */
typedef struct {
  int y, height, used;
} Shelf;

struct HyAtlas {
  HyTypesetter *typesetter;
  GLuint texture;
  GHashTable *entries; /* by a key made of the text and its style */
  GArray *shelves;
  GString *key;
};

GLuint hy_gl_texture_new(int width, int height, const void *pixels) {
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return texture;
}

HyAtlas *hy_atlas_new(HyTypesetter *typesetter) {
  HyAtlas *atlas = g_new(HyAtlas, 1);
  *atlas = (HyAtlas){typesetter, hy_gl_texture_new(HY_ATLAS_SIDE, HY_ATLAS_SIDE, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     g_array_new(FALSE, FALSE, sizeof(Shelf)), g_string_new(NULL)};
  return atlas;
}

void hy_atlas_free(HyAtlas *atlas) {
  glDeleteTextures(1, &atlas->texture);
  g_hash_table_unref(atlas->entries);
  g_array_unref(atlas->shelves);
  g_string_free(atlas->key, TRUE);
  g_free(atlas);
}

GLuint hy_atlas_texture(const HyAtlas *atlas) {
  return atlas->texture;
}

void hy_atlas_clear(HyAtlas *atlas) {
  g_hash_table_remove_all(atlas->entries);
  g_array_set_size(atlas->shelves, 0);
}

static gboolean find_room(HyAtlas *atlas, HyRect *rect) {
  int width = (int)rect->width, height = (int)rect->height, top = 0;
  Shelf *shelf = NULL;
  for (guint i = 0; i < atlas->shelves->len && !shelf; i++) {
    Shelf *each = &g_array_index(atlas->shelves, Shelf, i);
    if (height <= each->height && 2 * height > each->height && each->used + width <= HY_ATLAS_SIDE)
      shelf = each;
    top = each->y + each->height;
  }
  if (!shelf && top + height > HY_ATLAS_SIDE)
    return FALSE;
  if (!shelf) {
    Shelf added = {top, height, 0};
    g_array_append_val(atlas->shelves, added);
    shelf = &g_array_index(atlas->shelves, Shelf, atlas->shelves->len - 1);
  }
  rect->x = shelf->used;
  rect->y = shelf->y;
  shelf->used += width;
  return TRUE;
}

static HyAtlasEntry measure(const HyAtlas *atlas, const HyDisplayList *list, const HyItem *item) {
  const HyTextStyle *style = &item->text.style;
  const HyBox *box = hy_typesetter_box(atlas->typesetter, list, item);
  double em = style->size * list->scale, margin = ceil(MARGIN * em);
  double ascent = ceil(MAX(box->ascent, HY_TEXT_ASCENT) * em) + margin;
  double descent = ceil(MAX(box->descent, HY_TEXT_HEIGHT - HY_TEXT_ASCENT) * em) + margin;
  double length = MIN(ceil(box->width * em) + 2 * margin, HY_ATLAS_SIDE);
  double thickness = MIN(ascent + descent, HY_ATLAS_SIDE);
  return style->upward ? (HyAtlasEntry){{0, 0, thickness, length}, {ascent, length - margin}}
                       : (HyAtlasEntry){{0, 0, length, thickness}, {margin, ascent}};
}

static void paint(const HyAtlas *atlas, const HyDisplayList *list, const HyItem *item,
                  const HyAtlasEntry *entry) {
  double scale = list->scale;
  HyRect rect = entry->rect;
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)rect.width, (int)rect.height);
  cairo_t *cr = cairo_create(image);
  cairo_scale(cr, scale, scale);
  cairo_set_source_rgb(cr, 1, 1, 1);
  hy_typesetter_show(atlas->typesetter, cr, list, item,
                     (HyPoint){entry->origin.x / scale, entry->origin.y / scale});
  cairo_destroy(cr);
  cairo_surface_flush(image);
  glBindTexture(GL_TEXTURE_2D, atlas->texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, (int)rect.x, (int)rect.y, (int)rect.width, (int)rect.height, GL_RGBA,
                  GL_UNSIGNED_BYTE, cairo_image_surface_get_data(image));
  cairo_surface_destroy(image);
}

const HyAtlasEntry *hy_atlas_find(HyAtlas *atlas, const HyDisplayList *list, const HyItem *item) {
  const HyTextStyle *style = &item->text.style;
  g_string_printf(atlas->key, "%d %d %d%d%d%s\n%s", (int)(style->size * 64), (int)(list->scale * 64),
                  style->bold != 0, style->upward != 0, style->is_formula != 0, list->font ? list->font : "",
                  item->text.notation);
  const HyAtlasEntry *found = g_hash_table_lookup(atlas->entries, atlas->key->str);
  if (found)
    return found;
  HyAtlasEntry entry = measure(atlas, list, item);
  if (!find_room(atlas, &entry.rect))
    return NULL;
  paint(atlas, list, item, &entry);
  HyAtlasEntry *added = g_memdup2(&entry, sizeof entry);
  g_hash_table_insert(atlas->entries, g_strdup(atlas->key->str), added);
  return added;
}
