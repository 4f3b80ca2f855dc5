/* A scratch file beside the target is renamed over it. g_file_replace() will not do: it writes in place to a
 * file that has a link, or is new, so that a kill leaves half a file. */
#include "base/hy-output.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/hy-number.h"

#ifndef O_BINARY
#define O_BINARY 0
#endif

#define BUFFER_SIZE ((gsize)64 * 1024)
#define MAX_LINKS 40

struct HyOutput {
  char *name;   /* for messages; NULL for standard output */
  char *target; /* with links followed */
  /* The descriptor is then a scratch file, made for the first bytes, so that a kill during the work before
   * them leaves no litter. */
  gboolean is_replacing;
  char *scratch_path;
  GStatBuf older; /* zeros if there is none */
  int descriptor;
  GString *string;
  int failure; /* the first errno */
  gsize used;
  char buffer[BUFFER_SIZE];
};

static HyOutput *output_new(void) {
  HyOutput *output = g_new0(HyOutput, 1);
  output->descriptor = -1;
  return output;
}

static gboolean report(const HyOutput *output, int code, GError **error) {
  if (output->name)
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("cannot write “%s”: %s"), output->name,
                g_strerror(code));
  else
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("cannot write to standard output: %s"),
                g_strerror(code));
  return FALSE;
}

/* The descriptor that a path such as /dev/stdout stands for, or -1. Replacing the file behind it would
 * undo the shell's redirection. */
static int named_descriptor(const char *path) {
  if (g_str_equal(path, "/dev/stdout"))
    return STDOUT_FILENO;
  if (g_str_equal(path, "/dev/stderr"))
    return STDERR_FILENO;
  guint64 number;
  if ((g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/self/fd/")) &&
      g_ascii_string_to_unsigned(strrchr(path, '/') + 1, 10, 0, G_MAXINT, &number, NULL))
    return (int)number;
  return -1;
}

/* The last file need not exist. */
static char *follow_links(const char *path) {
  char *current = g_strdup(path);
  for (int i = 0; i < MAX_LINKS && named_descriptor(current) < 0; i++) {
    g_autofree char *link = g_file_read_link(current, NULL);
    if (!link)
      break;
    g_autofree char *folder = g_path_get_dirname(current);
    g_free(current);
    current = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
  }
  return current;
}

/* These two leave errno set if they fail. */
static gboolean open_scratch(HyOutput *output) {
  const GStatBuf *older = S_ISREG(output->older.st_mode) ? &output->older : NULL;
  g_autofree char *folder = g_path_get_dirname(output->target);
  g_autofree char *path = g_build_filename(folder, ".hyarc-XXXXXX", NULL);
  output->descriptor = g_mkstemp_full(path, O_WRONLY | O_BINARY, older ? 0600 : 0666);
  if (output->descriptor < 0)
    return FALSE;
  output->scratch_path = g_steal_pointer(&path);
#ifdef G_OS_UNIX
  /* Only some users and file systems can keep the owner; the contents matter more. */
  if (older && fchown(output->descriptor, older->st_uid, older->st_gid) != 0)
    g_debug("%s gets a new owner", output->name);
  if (older)
    fchmod(output->descriptor, older->st_mode & 0777);
#endif
  return TRUE;
}

static gboolean open_target(HyOutput *output) {
  int named = named_descriptor(output->target);
  /* EINVAL is the answer of Windows for a device, such as NUL. */
  gboolean exists = named >= 0 || g_stat(output->target, &output->older) == 0 || errno == EINVAL;
  if (exists && !S_ISREG(output->older.st_mode)) {
    output->descriptor = named >= 0 ? dup(named) : g_open(output->target, O_WRONLY | O_BINARY, 0);
    return output->descriptor >= 0;
  }
  output->is_replacing = TRUE;
  gboolean may_write = exists ? g_access(output->target, W_OK) == 0 : errno == ENOENT && *output->target;
  return may_write && open_scratch(output);
}

static void discard(HyOutput *output) {
  if (output->descriptor >= 0)
    close(output->descriptor);
  output->descriptor = -1;
  if (output->scratch_path)
    g_unlink(output->scratch_path);
  g_clear_pointer(&output->scratch_path, g_free);
}

HyOutput *hy_output_open(const char *path, GError **error) {
  g_autoptr(HyOutput) output = output_new();
  output->name = g_filename_display_name(path);
  output->target = follow_links(path);
  if (!open_target(output)) {
    report(output, errno, error);
    return NULL;
  }
  /* That scratch file only showed that the folder takes one. */
  if (output->is_replacing)
    discard(output);
  return g_steal_pointer(&output);
}

HyOutput *hy_output_open_growing(const char *path, GError **error) {
  int descriptor = g_open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
  if (descriptor < 0)
    return hy_output_open(path, error);
  HyOutput *output = output_new();
  output->name = g_filename_display_name(path);
  output->descriptor = descriptor;
  return output;
}

HyOutput *hy_output_new_stdout(void) {
  HyOutput *output = output_new();
  output->descriptor = dup(STDOUT_FILENO);
  if (output->descriptor < 0)
    output->failure = errno;
  return output;
}

HyOutput *hy_output_new_string(GString *string) {
  HyOutput *output = output_new();
  output->string = string;
  return output;
}

void hy_output_free(HyOutput *output) {
  discard(output);
  g_free(output->target);
  g_free(output->name);
  g_free(output);
}

gboolean hy_output_flush(HyOutput *output) {
  gsize size = output->used;
  output->used = 0;
  if (output->string) {
    g_string_append_len(output->string, output->buffer, (gssize)size);
    return TRUE;
  }
  if (output->is_replacing && output->descriptor < 0 && !output->failure && !open_scratch(output))
    output->failure = errno;
  for (gsize done = 0; done < size && !output->failure;) {
    gssize written = write(output->descriptor, output->buffer + done, size - done);
    if (written >= 0)
      done += written;
    else if (errno == EAGAIN)
      g_poll(&(GPollFD){.fd = output->descriptor, .events = G_IO_OUT}, 1, -1);
    else if (errno != EINTR)
      output->failure = errno;
  }
  return !output->failure;
}

gboolean hy_output_write(HyOutput *output, const void *bytes, gsize size) {
  for (gsize done = 0; done < size && !output->failure;) {
    gsize part = MIN(size - done, BUFFER_SIZE - output->used);
    memcpy(output->buffer + output->used, (const char *)bytes + done, part);
    output->used += part;
    done += part;
    if (output->used == BUFFER_SIZE)
      hy_output_flush(output);
  }
  return !output->failure;
}

gboolean hy_output_print(HyOutput *output, const char *text) {
  return hy_output_write(output, text, strlen(text));
}

gboolean hy_output_print_number(HyOutput *output, double value) {
  if (output->used + HY_NUMBER_SIZE > BUFFER_SIZE)
    hy_output_flush(output);
  output->used += hy_number_format(output->buffer + output->used, value);
  return !output->failure;
}

char *hy_output_spare_older(HyOutput *output) {
  if (!output->is_replacing || !g_file_test(output->target, G_FILE_TEST_EXISTS))
    return NULL;
  g_autofree char *stem = g_steal_pointer(&output->target);
  g_autofree char *base = g_path_get_basename(stem);
  const char *dot = strrchr(base, '.'), *extension = dot && dot > base ? dot : "";
  stem[strlen(stem) - strlen(extension)] = '\0';
  output->target = g_strconcat(stem, ".partial", extension, NULL);
  for (guint number = 2; g_file_test(output->target, G_FILE_TEST_EXISTS); number++) {
    g_free(output->target);
    output->target = g_strdup_printf("%s.partial-%u%s", stem, number, extension);
  }
  g_free(output->name);
  output->name = g_filename_display_name(output->target);
  return g_strdup(output->target);
}

gboolean hy_output_commit(HyOutput *output, GError **error) {
  if (!hy_output_flush(output))
    return report(output, output->failure, error);
  if (!output->is_replacing)
    return TRUE;
  /* Some file systems cannot sync, and others only now find that the disk is full. */
  if (g_fsync(output->descriptor) != 0 && errno != EINVAL && errno != ENOTSUP)
    return report(output, errno, error);
  int descriptor = output->descriptor;
  output->descriptor = -1;
  if (close(descriptor) != 0 || g_rename(output->scratch_path, output->target) != 0)
    return report(output, errno, error);
  g_clear_pointer(&output->scratch_path, g_free);
  return TRUE;
}

gboolean hy_output_save(const char *path, const void *bytes, gsize size, GError **error) {
  g_autoptr(HyOutput) output = hy_output_open(path, error);
  if (!output)
    return FALSE;
  hy_output_write(output, bytes, size);
  return hy_output_commit(output, error);
}

static char *file_identity(const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
  return info ? g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

gboolean hy_is_same_file(const char *a, const char *b) {
  g_autofree char *first = file_identity(a), *second = file_identity(b);
  return first && g_strcmp0(first, second) == 0;
}
