/* Finds the .m file for a name, as MATLAB's path does. Each file is read once. */
#pragma once

#include "hyeq/hy-open.h"
#include "simulink/hy-simulink.h"

#define HY_MAX_FOLDERS 2000u

/* For g_ptr_array_sort(). */
int hy_compare_paths(gconstpointer a, gconstpointer b);

typedef struct HySearch HySearch;

/* Borrows both. */
HySearch *hy_search_new(const HyOpenOptions *options, HyOpenReport *report);
void hy_search_free(HySearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySearch, hy_search_free)

/* Forgets the path, and makes `folder` the current one. */
void hy_search_restart(HySearch *search, const char *folder);
const char *hy_search_folder(const HySearch *search);
/* Changes whenever the current folder or the path does. */
guint hy_search_version(const HySearch *search);
void hy_search_change_folder(HySearch *search, const char *folder);
/* A script's file name, with either kind of slash, as a path. The caller frees it. */
char *hy_search_resolve(const HySearch *search, const char *name);
/* A script may be meant to be started from a folder further up. This is the nearest of those that has the
 * folder `relative`, or NULL. The caller frees it. */
char *hy_search_find_start(const HySearch *search, const char *relative);
/* `name` is as in "a.b.c" or "a.b.*", and holds for the whole file. */
void hy_search_import(HySearch *search, const HyTree *from, const char *name);
/* What the name may stand for by that file's imports, the likeliest first. The caller frees them. */
GStrv hy_search_qualify(const HySearch *search, const HyTree *from, const char *name);
/* FALSE if the path is full. */
gboolean hy_search_add_folder(HySearch *search, const char *folder, gboolean at_end);
void hy_search_remove_folder(HySearch *search, const char *folder);

/* The path of the file, in the current folder, beside `from` or along the path; or NULL. `relative` may lie
 * in folders such as "+pkg/". The caller frees it. */
char *hy_search_locate(HySearch *search, const HyTree *from, const char *relative, gboolean ignore_case);
/* Trees are borrowed from the search. */
HyTree *hy_search_read(HySearch *search, const char *path, HyDiagnostic **problem);
/* Borrowed from the search. */
HySlDiagram *hy_search_read_diagram(HySearch *search, const char *path, HyDiagnostic **problem);
/* Counts the code of a block among the user's files. */
void hy_search_add_tree(HySearch *search, HyTree *tree);
/* Text given to `eval`. `origin` is what errors call it. */
HyTree *hy_search_parse(HySearch *search, const char *origin, const char *text, gboolean is_expression,
                        HyDiagnostic **problem);
/* A value given on the command line. Each variable gets a tree of its own, and so a slider of its own. */
HyTree *hy_search_parse_typed(HySearch *search, const char *name, const char *text, HyDiagnostic **problem);
/* Our own version of a class of the toolbox, or NULL. */
HyTree *hy_search_toolbox(HySearch *search, const char *name);
gboolean hy_search_is_toolbox(const HySearch *search, const HySource *source);
/* The user's files (HyTree), in the order in which they were read. */
const GPtrArray *hy_search_trees(const HySearch *search);
