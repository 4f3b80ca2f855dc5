#include "plot/hy-arc-index.h"

/* Wider tables are written by programs, and must have the very names. */
#define MAX_LOOSE_COLUMNS 200

#define MAX_LEVELS 28
/* Toward a Zeno point, j is shown up to the last flow that is at least this share of the longest. */
#define SHORTEST_SHOWN 0.02
#define FEWEST_SHOWN 10

/* Ranges are stored field by field, since a curve reads one field of many nodes. */
typedef struct {
  gsize count;
  HyRange *ranges;
} Table;

struct HyArcIndex {
  HyArc *arc;
  guint height;
  Table levels[MAX_LEVELS];
  Table flows, jumps; /* none where flows are too short to be worth it */
  gboolean *finite, *discrete;
  double last_j_shown;
  GHashTable *columns; /* from each name to 1 more than its first column */
};

static HyRange *entry(const Table *table, gsize field, gsize place) {
  return &table->ranges[field * table->count + place];
}

static Table new_table(const HyArc *arc, gsize count) {
  Table table = {count, g_new(HyRange, count * arc->stride)};
  for (gsize i = 0; i < count * arc->stride; i++)
    table.ranges[i] = HY_RANGE_EMPTY;
  return table;
}

static HyRange scan(const HyArc *arc, gsize field, gsize first, gsize end) {
  HyRange range = HY_RANGE_EMPTY;
  for (gsize row = first; row < end; row++)
    hy_range_include(&range, hy_arc_row(arc, row)[field]);
  return range;
}

static void index_leaf(HyArcIndex *index, gsize leaf) {
  const HyArc *arc = index->arc;
  gsize first = leaf * HY_INDEX_LEAF, end = MIN(first + HY_INDEX_LEAF + 1, arc->n_rows);
  for (gsize field = 0; field < arc->stride; field++) {
    HyRange range = HY_RANGE_EMPTY;
    for (gsize row = first; row < end; row++) {
      double value = hy_arc_row(arc, row)[field];
      if (G_UNLIKELY(!isfinite(value)))
        index->finite[field] = FALSE;
      hy_range_include(&range, value);
    }
    *entry(&index->levels[0], field, leaf) = range;
    for (gsize row = first; index->discrete[field] && row < end; row++) {
      double value = hy_arc_row(arc, row)[field];
      gboolean flows = row > first && hy_arc_j(arc, row) == hy_arc_j(arc, row - 1);
      index->discrete[field] = flows ? value == hy_arc_row(arc, row - 1)[field] : value == floor(value);
    }
  }
}

static void add_level(HyArcIndex *index) {
  const Table *below = &index->levels[index->height];
  Table above = new_table(index->arc, (below->count + HY_INDEX_FAN - 1) / HY_INDEX_FAN);
  for (gsize field = 0; field < index->arc->stride; field++) {
    for (gsize node = 0; node < below->count; node++)
      hy_range_join(entry(&above, field, node / HY_INDEX_FAN), *entry(below, field, node));
  }
  index->levels[++index->height] = above;
}

static HyRange measure_flow(const HyArcIndex *index, guint field, gsize flow) {
  const HyArc *arc = index->arc;
  return hy_arc_index_range(index, field, flow > 0 ? arc->jump_rows[flow - 1] + 1 : 0,
                            flow < arc->n_jumps ? arc->jump_rows[flow] + 1 : arc->n_rows);
}

static HyRange measure_jump(const HyArc *arc, guint field, gsize jump) {
  return scan(arc, field, arc->jump_rows[jump], arc->jump_rows[jump] + 2);
}

static void index_flows(HyArcIndex *index) {
  const HyArc *arc = index->arc;
  const gsize short_flow = 8;
  if (arc->n_rows < short_flow * (arc->n_jumps + 1))
    return;
  index->flows = new_table(arc, arc->n_jumps + 1);
  index->jumps = new_table(arc, arc->n_jumps);
  for (gsize flow = 0; flow <= arc->n_jumps; flow++) {
    for (guint field = 0; field < arc->stride; field++) {
      *entry(&index->flows, field, flow) = measure_flow(index, field, flow);
      if (flow < arc->n_jumps)
        *entry(&index->jumps, field, flow) = measure_jump(arc, field, flow);
    }
  }
}

static double find_last_j_shown(const HyArc *arc) {
  if (arc->n_rows == 0 || arc->cause != HY_CAUSE_ZENO || arc->zeno.kind != HY_ZENO_ACCUMULATION ||
      arc->zeno_points->len > 1)
    return INFINITY;
  double longest = 0;
  gsize shown = 0;
  for (gsize flow = 1; flow < arc->n_jumps; flow++) {
    longest = MAX(longest, hy_arc_flow_length(arc, flow));
    shown = hy_arc_flow_length(arc, flow) >= SHORTEST_SHOWN * longest ? flow : shown;
  }
  return hy_arc_j(arc, 0) + (double)MAX(shown, FEWEST_SHOWN);
}

HyArcIndex *hy_arc_index_new(HyArc *arc) {
  g_return_val_if_fail(arc != NULL, NULL);
  HyArcIndex *index = g_atomic_rc_box_new0(HyArcIndex);
  index->arc = hy_arc_ref(arc);
  index->finite = g_new(gboolean, arc->stride);
  index->discrete = g_new(gboolean, arc->stride);
  for (gsize field = 0; field < arc->stride; field++)
    index->finite[field] = index->discrete[field] = TRUE;

  index->levels[0] = new_table(arc, MAX((arc->n_rows + HY_INDEX_LEAF - 1) / HY_INDEX_LEAF, 1));
  for (gsize leaf = 0; leaf < index->levels[0].count; leaf++)
    index_leaf(index, leaf);
  while (index->levels[index->height].count > 1)
    add_level(index);
  index_flows(index);
  index->last_j_shown = find_last_j_shown(arc);
  index->columns = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint number = arc->n_columns; number > 0; number--)
    g_hash_table_replace(index->columns, arc->column_names[number - 1], GUINT_TO_POINTER(number));
  return index;
}

HyArcIndex *hy_arc_index_ref(HyArcIndex *index) {
  return g_atomic_rc_box_acquire(index);
}

static void clear_index(gpointer data) {
  HyArcIndex *index = data;
  for (guint level = 0; level <= index->height; level++)
    g_free(index->levels[level].ranges);
  g_free(index->flows.ranges);
  g_free(index->jumps.ranges);
  g_free(index->finite);
  g_free(index->discrete);
  g_hash_table_unref(index->columns);
  hy_arc_unref(index->arc);
}

void hy_arc_index_unref(HyArcIndex *index) {
  g_atomic_rc_box_release_full(index, clear_index);
}

HyArc *hy_arc_index_arc(const HyArcIndex *index) {
  return index->arc;
}

int hy_arc_index_find_column(const HyArcIndex *index, const char *name) {
  return GPOINTER_TO_INT(g_hash_table_lookup(index->columns, name)) - 1;
}

/* The length of "h" in "h (m)" and "h [m]". */
static gsize length_without_unit(const char *name) {
  const char *space = strchr(name, ' ');
  return space && (space[1] == '(' || space[1] == '[') ? (gsize)(space - name) : strlen(name);
}

static int match_by_name(const HyArcIndex *main, guint column, const HyArcIndex *other) {
  const char *name = main->arc->column_names[column];
  /* A file may have a name twice. */
  if (column < other->arc->n_columns && g_str_equal(other->arc->column_names[column], name))
    return (int)column;
  int found = hy_arc_index_find_column(other, name);
  if (found >= 0 || MAX(main->arc->n_columns, other->arc->n_columns) > MAX_LOOSE_COLUMNS)
    return found;
  gsize length = length_without_unit(name);
  for (guint i = 0; i < other->arc->n_columns; i++) {
    const char *its = other->arc->column_names[i];
    if (length_without_unit(its) != length || g_ascii_strncasecmp(name, its, length) != 0)
      continue;
    if (strncmp(name, its, length) == 0)
      return (int)i;
    /* Where there are both v and V, neither stands for the other. */
    g_autofree char *bare = g_strndup(its, length);
    if (found < 0 && hy_arc_index_find_column(main, bare) < 0)
      found = (int)i;
  }
  return found;
}

int hy_arc_index_match(const HyArcIndex *main, guint column, const HyArcIndex *other, gboolean by_name) {
  return by_name ? match_by_name(main, column, other) : column < other->arc->n_columns ? (int)column : -1;
}

gboolean hy_arc_index_shares_a_name(const HyArcIndex *main, const HyArcIndex *other) {
  for (guint column = 0; column < main->arc->n_columns; column++)
    if (match_by_name(main, column, other) >= 0)
      return TRUE;
  return FALSE;
}

HyRange hy_arc_index_range(const HyArcIndex *index, guint field, gsize first, gsize end) {
  if (first + 2 * (gsize)HY_INDEX_LEAF >= end)
    return scan(index->arc, field, first, end);
  /* The whole leaves inside, each with the row after it. */
  gsize low = (first + HY_INDEX_LEAF - 1) / HY_INDEX_LEAF, high = (end - 1) / HY_INDEX_LEAF;
  gsize head_end = low * HY_INDEX_LEAF, tail = high * HY_INDEX_LEAF + 1;
  HyRange range = HY_RANGE_EMPTY;
  for (const Table *level = index->levels; low < high; level++, low /= HY_INDEX_FAN, high /= HY_INDEX_FAN) {
    while (low < high && low % HY_INDEX_FAN != 0)
      hy_range_join(&range, *entry(level, field, low++));
    while (low < high && high % HY_INDEX_FAN != 0)
      hy_range_join(&range, *entry(level, field, --high));
  }
  /* Rows are far apart in memory: read those at the ends only if their leaves could widen the range. */
  const gsize ends[2][2] = {{first, head_end}, {tail, end}};
  for (guint i = 0; i < 2; i++) {
    HyRange leaf = *entry(index->levels, field, (ends[i][0] - i) / HY_INDEX_LEAF);
    if (leaf.low < range.low || leaf.high > range.high)
      hy_range_join(&range, scan(index->arc, field, ends[i][0], ends[i][1]));
  }
  return range;
}

HyRange hy_arc_index_flow_range(const HyArcIndex *index, guint field, gsize flow) {
  return index->flows.ranges ? *entry(&index->flows, field, flow) : measure_flow(index, field, flow);
}

HyRange hy_arc_index_jump_range(const HyArcIndex *index, guint field, gsize jump) {
  return index->jumps.ranges ? *entry(&index->jumps, field, jump) : measure_jump(index->arc, field, jump);
}

typedef struct {
  guint field;
  gsize first, end;
  double value;
} Search;

static gsize find_in_node(const HyArcIndex *index, const Search *search, guint level, gsize node) {
  gsize rows = hy_arc_index_node_rows(level);
  gsize first = MAX(search->first, node * rows), end = MIN(search->end, (node + 1) * rows);
  if (first >= end)
    return search->end;
  HyRange range = hy_arc_index_node(index, search->field, level, node);
  if (search->value < range.low || search->value > range.high)
    return search->end;
  if (level == 0) {
    for (gsize row = first; row < end; row++) {
      if (hy_arc_row(index->arc, row)[search->field] == search->value)
        return row;
    }
    return search->end;
  }
  gsize found = search->end;
  for (guint child = 0; child < HY_INDEX_FAN && found == search->end; child++)
    found = find_in_node(index, search, level - 1, node * HY_INDEX_FAN + child);
  return found;
}

gsize hy_arc_index_find_extreme(const HyArcIndex *index, guint field, gsize first, gsize end, double value) {
  gsize found = find_in_node(index, &(Search){field, first, end, value}, index->height, 0);
  return found < end ? found : first;
}

gboolean hy_arc_index_is_finite(const HyArcIndex *index, guint field) {
  return index->finite[field];
}

gboolean hy_arc_index_is_discrete(const HyArcIndex *index, guint field) {
  return index->discrete[field];
}

double hy_arc_index_last_j_shown(const HyArcIndex *index) {
  return index->last_j_shown;
}

guint hy_arc_index_height(const HyArcIndex *index) {
  return index->height;
}

HyRange hy_arc_index_node(const HyArcIndex *index, guint field, guint level, gsize node) {
  return node < index->levels[level].count ? *entry(&index->levels[level], field, node) : HY_RANGE_EMPTY;
}
