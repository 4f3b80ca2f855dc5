/* For O_TMPFILE. */
#define _GNU_SOURCE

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
#define CREATE_FLAGS (O_WRONLY | O_CREAT | O_EXCL | O_BINARY)

struct HyOutput {
  char *name;   /* for messages; NULL for standard output */
  char *target; /* with links followed */
  /* The descriptor is a scratch file, which has a path or is unnamed; or else the target itself. */
  char *scratch_path;
  gboolean is_unnamed;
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

static char *new_scratch_path(const HyOutput *output) {
  g_autofree char *folder = g_path_get_dirname(output->target);
  return g_strdup_printf("%s/.hyarc-%08x%08x", folder, g_random_int(), g_random_int());
}

#ifdef O_TMPFILE
/* A file with no name leaves no litter when the program is killed. */
static int open_unnamed(const HyOutput *output, int mode) {
  g_autofree char *folder = g_path_get_dirname(output->target);
  return g_access("/proc/self/fd", X_OK) == 0 ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
}

static gboolean give_name(HyOutput *output) {
  g_autofree char *source = g_strdup_printf("/proc/self/fd/%d", output->descriptor);
  output->scratch_path = new_scratch_path(output);
  return linkat(AT_FDCWD, source, AT_FDCWD, output->scratch_path, AT_SYMLINK_FOLLOW) == 0;
}
#else
#define open_unnamed(output, mode) (-1)
#define give_name(output) FALSE
#endif

static int open_scratch(HyOutput *output, const GStatBuf *older) {
  int mode = older ? 0600 : 0666, descriptor = open_unnamed(output, mode);
  output->is_unnamed = descriptor >= 0;
  if (!output->is_unnamed) {
    output->scratch_path = new_scratch_path(output);
    descriptor = g_open(output->scratch_path, CREATE_FLAGS, mode);
  }
  if (descriptor < 0)
    return -1;
#ifdef G_OS_UNIX
  /* Only some users and file systems can keep the owner; the contents matter more. */
  if (older && fchown(descriptor, older->st_uid, older->st_gid) != 0)
    g_debug("%s gets a new owner", output->name);
  if (older)
    fchmod(descriptor, older->st_mode & 0777);
#endif
  return descriptor;
}

/* Returns -1 and leaves errno set if it fails. */
static int open_target(HyOutput *output) {
  int named = named_descriptor(output->target);
  if (named >= 0)
    return dup(named);
  GStatBuf older;
  if (g_stat(output->target, &older) != 0)
    return errno == ENOENT && *output->target ? open_scratch(output, NULL) : -1;
  if (!S_ISREG(older.st_mode))
    return g_open(output->target, O_WRONLY | O_BINARY, 0);
  return g_access(output->target, W_OK) == 0 ? open_scratch(output, &older) : -1;
}

HyOutput *hy_output_open(const char *path, GError **error) {
  g_autoptr(HyOutput) output = output_new();
  output->name = g_filename_display_name(path);
  output->target = follow_links(path);
  output->descriptor = open_target(output);
  if (output->descriptor < 0) {
    report(output, errno, error);
    return NULL;
  }
  return g_steal_pointer(&output);
}

HyOutput *hy_output_open_growing(const char *path, GError **error) {
  int descriptor = g_open(path, CREATE_FLAGS, 0666);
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
  if (output->descriptor >= 0)
    close(output->descriptor);
  if (output->scratch_path)
    g_unlink(output->scratch_path);
  g_free(output->scratch_path);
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
  if ((!output->scratch_path && !output->is_unnamed) || !g_file_test(output->target, G_FILE_TEST_EXISTS))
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
  if (!output->scratch_path && !output->is_unnamed)
    return TRUE;
  /* Some file systems cannot sync, and others only now find that the disk is full. */
  if (g_fsync(output->descriptor) != 0 && errno != EINVAL && errno != ENOTSUP)
    return report(output, errno, error);
  if (output->is_unnamed && !give_name(output))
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
