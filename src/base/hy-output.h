/* Writes a file so that an older one stays whole until the new one is complete, whatever goes wrong. */
#pragma once

#include <glib.h>

/* Buffered. For one thread at a time. Errors are in G_FILE_ERROR and name the file. */
typedef struct HyOutput HyOutput;

/* Writes beside `path`, or beside the file that it links to, until the commit. Devices, pipes and
 * /dev/stdout are written directly. */
HyOutput *hy_output_open(const char *path, GError **error);
/* For the results of a long job. Where there is no older file to keep whole, the new one has its name at
 * once, grows with each flush, and stays even without a commit. */
HyOutput *hy_output_open_growing(const char *path, GError **error);
HyOutput *hy_output_new_stdout(void);
/* Appends to `string`, which must outlive it, by the time of the commit. */
HyOutput *hy_output_new_string(GString *string);
/* Without a commit, what was written to a file is thrown away. */
void hy_output_free(HyOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyOutput, hy_output_free)

/* These return FALSE from the first failure on, so that a long loop can stop. The commit says why. */
gboolean hy_output_write(HyOutput *output, const void *bytes, gsize size);
gboolean hy_output_print(HyOutput *output, const char *text);
/* As hy_number_format() writes it. */
gboolean hy_output_print_number(HyOutput *output, double value);
gboolean hy_output_flush(HyOutput *output);

/* Puts the new file in the place of the old, with its permissions. Only free the output afterwards. A
 * reader that went away is G_FILE_ERROR_PIPE. */
gboolean hy_output_commit(HyOutput *output, GError **error);

/* For a result that was cut short. An older file stays, and the new one goes beside it under a name that is
 * free, as "arc.partial.csv" for "arc.csv". Returns that path, which the caller frees; or NULL where there is
 * no older file, and nothing changes. */
char *hy_output_spare_older(HyOutput *output);

/* Opens, writes and commits. */
gboolean hy_output_save(const char *path, const void *bytes, gsize size, GError **error);

/* Whether both paths lead to one file that exists, through whatever links. */
gboolean hy_is_same_file(const char *a, const char *b);
