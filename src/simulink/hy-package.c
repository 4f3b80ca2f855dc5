/* The three ways in which a diagram is saved: XML parts in a zip archive (.slx), the same parts one after
 * another as text (.mdl since R2021b), and sections in braces (.mdl before that). */
#include "base/hy-text.h"
#include "simulink/hy-element-private.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unzip.h>

#define MAX_PARTS 10000u
#define PART_MARK "\n__MWOPC_PART_BEGIN__ /"

static gboolean is_read(const char *part) {
  return g_str_has_prefix(part, "simulink/") && g_str_has_suffix(part, ".xml");
}

static gboolean fail_as_damaged(GError **error) {
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                      _("this archive is damaged or cut short; save or copy the diagram again"));
  return FALSE;
}

static gboolean has_room_for_part(const HyElementTree *tree, GError **error) {
  if (tree->root->children->len < MAX_PARTS)
    return TRUE;
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
              _("this diagram has too many parts: the limit is %u"), MAX_PARTS);
  return FALSE;
}

/* No more is unpacked than the archive declares, and that comes out of `room`. */
static gboolean unpack_part(unzFile archive, HyElementTree *tree, gsize *room, GError **error) {
  unz_file_info64 info;
  char name[256] = "";
  if (unzGetCurrentFileInfo64(archive, &info, name, sizeof name - 1, NULL, 0, NULL, 0) != UNZ_OK)
    return fail_as_damaged(error);
  if (!is_read(name))
    return hy_element_tree_add_part(tree, name, NULL, error);
  if (info.uncompressed_size > *room) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                _("this diagram is too large: the limit is %u MB when it is unpacked"),
                (guint)(HY_MAX_SOURCE_BYTES / 1000 / 1000));
    return FALSE;
  }
  guint size = info.uncompressed_size;
  *room -= size;
  g_autofree char *bytes = g_malloc(size + 1);
  /* Closing it compares the checksum. */
  if (unzOpenCurrentFile(archive) != UNZ_OK || unzReadCurrentFile(archive, bytes, size) != (int)size ||
      unzCloseCurrentFile(archive) != UNZ_OK)
    return fail_as_damaged(error);
  g_autofree char *xml = hy_text_decode(bytes, size, NULL, NULL);
  return xml != NULL ? hy_element_tree_add_part(tree, name, xml, error) : fail_as_damaged(error);
}

/* minizip's own takes no UTF-8 on Windows. */
static voidpf open_file(voidpf data, const void *path, int mode) {
  return g_fopen(path, "rb");
}

static gboolean read_archive(HyElementTree *tree, const char *path, GError **error) {
  zlib_filefunc64_def functions;
  fill_fopen64_filefunc(&functions);
  functions.zopen64_file = open_file;
  unzFile archive = unzOpen2_64(path, &functions);
  if (archive == NULL)
    return fail_as_damaged(error);
  gsize room = HY_MAX_SOURCE_BYTES;
  int status = unzGoToFirstFile(archive);
  while (status == UNZ_OK && has_room_for_part(tree, error) && unpack_part(archive, tree, &room, error))
    status = unzGoToNextFile(archive);
  unzClose(archive);
  return status == UNZ_END_OF_LIST_OF_FILE || (status != UNZ_OK && fail_as_damaged(error));
}

/* `text` is overwritten. */
static gboolean read_text_parts(HyElementTree *tree, char *text, GError **error) {
  char *end = strstr(text, "\n__MWOPC_PACKAGE_END__");
  if (end == NULL)
    return fail_as_damaged(error);
  *end = '\0';
  for (char *mark = strstr(text, PART_MARK); mark != NULL;) {
    char *name = mark + strlen(PART_MARK);
    if ((mark = strstr(name, PART_MARK)) != NULL)
      *mark = '\0';
    char *xml = name + strcspn(name, "\n");
    if (*xml != '\0')
      *xml++ = '\0';
    if (!has_room_for_part(tree, error) ||
        !hy_element_tree_add_part(tree, name, is_read(name) ? xml : NULL, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_text(HyElementTree *tree, const char *path, GError **error) {
  g_autofree char *text = hy_text_read(path, HY_MAX_SOURCE_BYTES, NULL, error);
  if (text == NULL)
    return FALSE;
  if (g_str_has_prefix(text, "version https://git-lfs")) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                        _("this file only points to a diagram in Git LFS; get it with “git lfs pull”"));
    return FALSE;
  }
  if (strstr(text, PART_MARK "simulink/blockdiagram.xml") != NULL)
    return read_text_parts(tree, text, error);
  /* Parts after the sections hold only pictures and the like. */
  char *parts = strstr(text, "\n__MWOPC_PACKAGE_BEGIN__");
  if (parts != NULL)
    *parts = '\0';
  return hy_element_tree_add_mdl(tree, text, error);
}

static gboolean is_archive(const char *path) {
  char start[2] = "";
  FILE *file = g_fopen(path, "rb");
  if (file == NULL)
    return FALSE;
  gsize size = fread(start, 1, sizeof start, file);
  fclose(file);
  return size == sizeof start && memcmp(start, "PK", sizeof start) == 0;
}

HyElementTree *hy_element_tree_read(const char *path, GError **error) {
  /* Reading a pipe or a device might never end. */
  if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _("this is not an ordinary file"));
    return NULL;
  }
  g_autoptr(HyElementTree) tree = hy_element_tree_new();
  return (is_archive(path) ? read_archive : read_text)(tree, path, error) ? g_steal_pointer(&tree) : NULL;
}
