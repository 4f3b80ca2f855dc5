#include "hyeq/hy-search.h"

#include "hyeq/hy-files.h"
#include "toolbox-resource.h"

#include <glib/gi18n-lib.h>

#define TOOLBOX "/io/github/hyarc/Hyarc/toolbox/"
#define MAX_FOLDERS_UP 4

/* The entries of a folder. */
typedef struct {
  GHashTable *exact, *by_lower_case;
} Listing;

struct HySearch {
  const HyOpenOptions *options;
  HyOpenReport *report;
  char *folder;
  guint version;
  GPtrArray *path, *trees, *toolbox_sources;
  GHashTable *parsed;   /* by canonical path, toolbox name or text; NULL for a name that the toolbox lacks */
  GHashTable *failures; /* canonical path → why the file did not open */
  GHashTable *diagrams; /* canonical path → HySlDiagram */
  GHashTable *listings; /* folder → Listing */
  GHashTable *imports;  /* HyTree → the names that it has imported */
};

static void release_tree(gpointer tree) {
  if (tree != NULL)
    hy_tree_unref(tree);
}

static void free_listing(gpointer data) {
  Listing *listing = data;
  g_hash_table_unref(listing->by_lower_case);
  g_hash_table_unref(listing->exact);
  g_free(listing);
}

HySearch *hy_search_new(const HyOpenOptions *options, HyOpenReport *report) {
  HySearch *search = g_new0(HySearch, 1);
  search->options = options;
  search->report = report;
  search->path = g_ptr_array_new_with_free_func(g_free);
  search->trees = g_ptr_array_new();
  search->toolbox_sources = g_ptr_array_new();
  search->parsed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_tree);
  search->failures =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hy_diagnostic_free);
  search->diagrams =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hy_sl_diagram_free);
  search->listings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_listing);
  search->imports = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  return search;
}

void hy_search_free(HySearch *search) {
  g_free(search->folder);
  g_ptr_array_unref(search->path);
  g_ptr_array_unref(search->trees);
  g_ptr_array_unref(search->toolbox_sources);
  g_hash_table_unref(search->parsed);
  g_hash_table_unref(search->failures);
  g_hash_table_unref(search->diagrams);
  g_hash_table_unref(search->listings);
  g_hash_table_unref(search->imports);
  g_free(search);
}

void hy_search_change_folder(HySearch *search, const char *folder) {
  char *copy = g_strdup(folder);
  g_free(search->folder);
  search->folder = copy;
  search->version++;
}

guint hy_search_version(const HySearch *search) {
  return search->version;
}

void hy_search_restart(HySearch *search, const char *folder) {
  g_ptr_array_set_size(search->path, 0);
  g_hash_table_remove_all(search->imports);
  hy_search_change_folder(search, folder);
}

const char *hy_search_folder(const HySearch *search) {
  return search->folder;
}

int hy_compare_paths(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *join(const char *folder, const char *name) {
  return strcmp(folder, ".") == 0 ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

char *hy_search_resolve(const HySearch *search, const char *name) {
  g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
  return g_path_is_absolute(path)
             ? g_steal_pointer(&path)
             : join(search->folder, g_str_has_prefix(path, "./") && path[2] ? path + 2 : path);
}

char *hy_search_find_start(const HySearch *search, const char *relative) {
  g_autofree char *name = g_strdelimit(g_strdup(relative), "\\", '/');
  g_autofree char *folder = g_canonicalize_filename(search->folder, NULL);
  for (guint up = 0; !g_path_is_absolute(name) && up < MAX_FOLDERS_UP; up++) {
    g_autofree char *inner = folder;
    folder = g_path_get_dirname(inner);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    /* No project has the root for its folder, and /lib is not what addpath('lib') means. */
    if (*g_path_skip_root(folder) != '\0' && g_file_test(path, G_FILE_TEST_IS_DIR))
      return g_steal_pointer(&folder);
  }
  return NULL;
}

void hy_search_import(HySearch *search, const HyTree *from, const char *name) {
  GPtrArray *names = g_hash_table_lookup(search->imports, from);
  if (names == NULL)
    g_hash_table_insert(search->imports, (gpointer)from, names = g_ptr_array_new_with_free_func(g_free));
  if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
    return;
  g_ptr_array_add(names, g_strdup(name));
  search->version++;
}

GStrv hy_search_qualify(const HySearch *search, const HyTree *from, const char *name) {
  const GPtrArray *imports = g_hash_table_lookup(search->imports, from);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autofree char *head = g_strndup(name, strcspn(name, "."));
  /* A name that is imported by itself comes before a whole package. */
  for (const char *const *last = (const char *const[]){head, "*", NULL}; *last != NULL; last++)
    for (guint i = 0; imports != NULL && i < imports->len; i++) {
      const char *import = imports->pdata[i], *dot = strrchr(import, '.');
      g_autofree char *whole = dot != NULL && strcmp(dot + 1, *last) == 0
                                   ? g_strdup_printf("%.*s.%s", (int)(dot - import), import, name)
                                   : NULL;
      if (whole != NULL)
        g_strv_builder_add(names, whole);
    }
  return g_strv_builder_end(names);
}

void hy_search_remove_folder(HySearch *search, const char *folder) {
  guint index;
  search->version++;
  if (g_ptr_array_find_with_equal_func(search->path, folder, g_str_equal, &index))
    g_ptr_array_remove_index(search->path, index);
}

gboolean hy_search_add_folder(HySearch *search, const char *folder, gboolean at_end) {
  hy_search_remove_folder(search, folder);
  if (search->path->len == HY_MAX_FOLDERS)
    return FALSE;
  g_ptr_array_insert(search->path, at_end ? -1 : 0, g_strdup(folder));
  return TRUE;
}

static void add_entry(Listing *listing, const char *entry) {
  g_hash_table_add(listing->exact, g_strdup(entry));
  g_hash_table_insert(listing->by_lower_case, g_ascii_strdown(entry, -1), g_strdup(entry));
}

static const Listing *list_folder(HySearch *search, const char *folder) {
  Listing *listing = g_hash_table_lookup(search->listings, folder);
  if (listing != NULL)
    return listing;
  listing = g_new(Listing, 1);
  listing->exact = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  listing->by_lower_case = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert(search->listings, g_strdup(folder), listing);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *entry; dir != NULL && (entry = g_dir_read_name(dir)) != NULL;)
    add_entry(listing, entry);
  g_autofree char *canonical = g_canonicalize_filename(folder, NULL);
  for (guint i = 0; i < search->options->n_unsaved; i++) {
    g_autofree char *path = g_canonicalize_filename(search->options->unsaved[i].path, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    if (strcmp(parent, canonical) == 0)
      add_entry(listing, name);
  }
  return listing;
}

static char *look_in(HySearch *search, const char *folder, const char *relative, gboolean ignore_case) {
  const char *slash = strchr(relative, '/');
  const Listing *listing = list_folder(search, folder);
  if (slash != NULL) {
    g_autofree char *first = g_strndup(relative, slash - relative);
    g_autofree char *inner = g_hash_table_contains(listing->exact, first) ? join(folder, first) : NULL;
    return inner != NULL ? look_in(search, inner, slash + 1, ignore_case) : NULL;
  }
  const char *entry = g_hash_table_lookup(listing->exact, relative);
  if (entry == NULL && ignore_case) {
    g_autofree char *lower = g_ascii_strdown(relative, -1);
    entry = g_hash_table_lookup(listing->by_lower_case, lower);
  }
  return entry != NULL ? join(folder, entry) : NULL;
}

char *hy_search_locate(HySearch *search, const HyTree *from, const char *relative, gboolean ignore_case) {
  g_autofree char *beside = from != NULL && !hy_search_is_toolbox(search, from->source)
                                ? g_path_get_dirname(hy_source_name(from->source))
                                : NULL;
  g_autofree char *private = g_strconcat("private/", relative, NULL);
  char *found = beside != NULL ? look_in(search, beside, private, ignore_case) : NULL;
  if (found == NULL)
    found = look_in(search, search->folder, relative, ignore_case);
  if (found == NULL && beside != NULL)
    found = look_in(search, beside, relative, ignore_case);
  for (guint i = 0; found == NULL && i < search->path->len; i++)
    found = look_in(search, search->path->pdata[i], relative, ignore_case);
  return found;
}

static HyTree *parse_file(HySearch *search, const char *path, HyDiagnostic **problem) {
  /* Reading a pipe or a device might never end. */
  if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    hy_fail_on_file(problem, path, _("this is not an ordinary file"));
    return NULL;
  }
  g_autoptr(HySource) source = hy_read_source(path, search->options, search->report, problem);
  return source != NULL ? hy_parse_matlab(source, problem) : NULL;
}

HyTree *hy_search_read(HySearch *search, const char *path, HyDiagnostic **problem) {
  g_autofree char *key = g_canonicalize_filename(path, NULL);
  HyTree *tree = g_hash_table_lookup(search->parsed, key);
  HyDiagnostic *failure = g_hash_table_lookup(search->failures, key);
  if (tree == NULL && failure == NULL) {
    tree = parse_file(search, path, &failure);
    if (tree != NULL) {
      g_hash_table_insert(search->parsed, g_steal_pointer(&key), tree);
      g_ptr_array_add(search->trees, tree);
    } else {
      g_hash_table_insert(search->failures, g_steal_pointer(&key), failure);
    }
  }
  if (tree == NULL)
    hy_fail_with(problem, hy_diagnostic_copy(failure));
  return tree;
}

HySlDiagram *hy_search_read_diagram(HySearch *search, const char *path, HyDiagnostic **problem) {
  g_autofree char *key = g_canonicalize_filename(path, NULL);
  HySlDiagram *diagram = g_hash_table_lookup(search->diagrams, key);
  HyDiagnostic *failure = g_hash_table_lookup(search->failures, key);
  if (diagram == NULL && failure == NULL) {
    g_ptr_array_add(search->report->files, g_strdup(path));
    if ((diagram = hy_sl_diagram_read(path, &failure)) != NULL)
      g_hash_table_insert(search->diagrams, g_steal_pointer(&key), diagram);
    else
      g_hash_table_insert(search->failures, g_steal_pointer(&key), failure);
  }
  if (diagram == NULL)
    hy_fail_with(problem, hy_diagnostic_copy(failure));
  return diagram;
}

void hy_search_add_tree(HySearch *search, HyTree *tree) {
  if (!g_ptr_array_find(search->trees, tree, NULL))
    g_ptr_array_add(search->trees, tree);
}

/* `mark` keeps apart the trees that different parsers make of one text. */
static HyTree *parse_once(HySearch *search, HyTree *(*parse)(HySource *, HyDiagnostic **), const char *mark,
                          const char *origin, const char *text, HyDiagnostic **problem) {
  g_autofree char *key = g_strconcat(mark, text, NULL);
  HyTree *tree = g_hash_table_lookup(search->parsed, key);
  if (tree != NULL)
    return tree;
  g_autoptr(HySource) source = hy_source_new(origin, text, -1);
  tree = parse(source, problem);
  if (tree != NULL)
    g_hash_table_insert(search->parsed, g_steal_pointer(&key), tree);
  return tree;
}

HyTree *hy_search_parse(HySearch *search, const char *origin, const char *text, gboolean is_expression,
                        HyDiagnostic **problem) {
  return is_expression ? parse_once(search, hy_parse_matlab_expression, "=", origin, text, problem)
                       : parse_once(search, hy_parse_matlab, ";", origin, text, problem);
}

HyTree *hy_search_parse_typed(HySearch *search, const char *name, const char *text, HyDiagnostic **problem) {
  g_autofree char *mark = g_strconcat("?", name, "=", NULL);
  return parse_once(search, hy_parse_expression, mark, "--set", text, problem);
}

HyTree *hy_search_toolbox(HySearch *search, const char *name) {
  gpointer tree = NULL;
  if (g_hash_table_lookup_extended(search->parsed, name, NULL, &tree))
    return tree;
  g_autofree char *path = g_strconcat(TOOLBOX, name, ".m", NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(hy_toolbox_get_resource(), path, 0, NULL);
  if (bytes != NULL) {
    g_autoptr(HySource) source =
        hy_source_new(name, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    tree = hy_parse_matlab(source, NULL);
    g_ptr_array_add(search->toolbox_sources, source);
  }
  g_hash_table_insert(search->parsed, g_strdup(name), tree);
  return tree;
}

gboolean hy_search_is_toolbox(const HySearch *search, const HySource *source) {
  return g_ptr_array_find(search->toolbox_sources, source, NULL);
}

const GPtrArray *hy_search_trees(const HySearch *search) {
  return search->trees;
}
