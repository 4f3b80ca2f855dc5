/* What hyarc-cli wrote for one case, read back with none of the product's own readers. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct {
  JsonNode *summary;
  char *csv;
  GStrv header;
  guint width;
  gsize n_rows;
  GArray *numbers; /* double, row by row */
} HySolution;

/* Runs it in `folder`, and checks that the samples are a hybrid arc that agrees with the summary. */
HySolution *hy_solution_new(const char *folder, const char *arguments);
void hy_solution_free(HySolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySolution, hy_solution_free)

static inline double hy_solution_at(const HySolution *solution, gsize row, guint column) {
  return g_array_index(solution->numbers, double, row * solution->width + column);
}

guint hy_solution_column(const HySolution *solution, const char *name);

/* Also of "inf", "-inf" and "nan". */
double hy_node_number(JsonNode *node);
