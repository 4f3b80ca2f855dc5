#include "automaton/hy-layout-private.h"

#include <gvc.h>

#include "render/hy-typesetter.h"

/* Graphviz has lengths of its own in points, such as that of an arrow, which suit type of this size. */
#define POINTS_PER_EM 16.0
#define MAX_REMEMBERED 32
#define STEPS_PER_CURVE 16
/* A chain of so many edges is also tried winding to and fro. */
#define LONG_CHAIN 4

/* In ems. */
#define NODE_PADDING 0.8
#define EDGE_PADDING 0.4
#define LINE_GAP 0.12
#define TALL_GAP 0.2
#define PART_GAP 0.4
/* Beyond a caption, so that it is nearer to its own edge than to the next. */
#define CAPTION_CLEARANCE 0.7
#define RANK_GAP 1.8
#define LOOP_HEIGHT 1.5
#define LOOP_WIDTH 1.7
#define LOOP_INSET 1.4 /* from a node's corner to the middle of a loop */
#define ARROW_ROOM 0.6

/* Guards the table, and Graphviz, which keeps its state in globals. */
static GMutex lock;
static GHashTable *remembered; /* HyLayouts, by all that they depend on */
static GVC_t *context;

HyTextStyle hy_caption_style(HyCaptionRole role) {
  const double small = 0.85;
  return (HyTextStyle){.size = role == HY_CAPTION_NAME || role == HY_CAPTION_VALUES ? small : 1,
                       .bold = role == HY_CAPTION_NAME,
                       .is_formula = role != HY_CAPTION_NAME};
}

static void clear_placement(gpointer data) {
  HyPlacement *placement = data;
  g_clear_pointer(&placement->lines, g_array_unref);
  g_clear_pointer(&placement->path, g_array_unref);
}

/* Lines are centred, one below the other, about x = 0. */
static HyPlacement measure(const HyCaption *caption, gboolean is_node, HyTextMetrics metrics,
                           const char *font) {
  HyPlacement placement = {.lines = g_array_new(FALSE, FALSE, sizeof(HyRect))};
  double padding = is_node ? NODE_PADDING : EDGE_PADDING, y = 0.7 * padding, width = 0;
  for (guint i = 0; i < caption->lines->len; i++) {
    const HyCaptionLine *line = &g_array_index(caption->lines, HyCaptionLine, i);
    HyTextExtents extents =
        hy_text_measure(metrics, font, line->term->notation->str, hy_caption_style(line->role));
    if (i > 0)
      y += is_node && line->role != line[-1].role && line->role != HY_CAPTION_VALUES ? PART_GAP : LINE_GAP;
    y += i > 0 && (line->term->is_tall || line[-1].term->is_tall) ? TALL_GAP : 0;
    HyRect rect = {-extents.width / 2, y, extents.width, extents.ascent + extents.descent};
    g_array_append_val(placement.lines, rect);
    y += rect.height;
    width = MAX(width, rect.width);
  }
  placement.box = (HyRect){-width / 2 - padding, 0, width + 2 * padding, y + 0.7 * padding};
  return placement;
}

static void set_attribute(void *object, const char *name, const char *value) {
  agsafeset(object, (char *)name, (char *)value, (char *)"");
}

static void set_inches(void *object, const char *name, double ems) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  set_attribute(object, name,
                g_ascii_formatd(text, sizeof text, "%.4f", ems * POINTS_PER_EM / POINTS_PER_INCH));
}

static Agnode_t *add_node(Agraph_t *graph, double width, double height) {
  g_autofree char *name = g_strdup_printf("n%d", agnnodes(graph));
  Agnode_t *node = agnode(graph, name, TRUE);
  set_attribute(node, "shape", "box");
  set_attribute(node, "fixedsize", "true");
  set_inches(node, "width", width);
  set_inches(node, "height", height);
  return node;
}

/* An empty table is the one label whose size can be given. */
static void reserve_label(Agraph_t *graph, Agedge_t *edge, HyRect box) {
  const double largest = G_MAXUINT16;
  g_autofree char *table = g_strdup_printf(
      "<TABLE BORDER=\"0\" FIXEDSIZE=\"TRUE\" WIDTH=\"%.0f\" HEIGHT=\"%.0f\"><TR><TD></TD></TR></TABLE>",
      CLAMP(ceil(box.width * POINTS_PER_EM), POINTS_PER_EM, largest),
      CLAMP(ceil(box.height * POINTS_PER_EM), POINTS_PER_EM, largest));
  /* The string goes with the graph. The call that frees it sooner differs between versions of Graphviz. */
  set_attribute(edge, "label", agstrdup_html(graph, table));
}

static HyPoint read_point(Agraph_t *graph, pointf point) {
  return (HyPoint){(point.x - GD_bb(graph).LL.x) / POINTS_PER_EM,
                   (GD_bb(graph).UR.y - point.y) / POINTS_PER_EM};
}

static void move_to(HyPlacement *placement, HyPoint center) {
  double dx = center.x - hy_rect_center(placement->box).x, dy = center.y - hy_rect_center(placement->box).y;
  placement->box.x += dx;
  placement->box.y += dy;
  for (guint i = 0; i < placement->lines->len; i++) {
    g_array_index(placement->lines, HyRect, i).x += dx;
    g_array_index(placement->lines, HyRect, i).y += dy;
  }
}

/* By de Casteljau's construction. */
static HyPoint point_on_curve(const HyPoint controls[4], double share) {
  HyPoint points[] = {controls[0], controls[1], controls[2], controls[3]};
  for (guint count = 3; count > 0; count--)
    for (guint i = 0; i < count; i++)
      points[i] = hy_point_between(points[i], points[i + 1], share);
  return points[0];
}

static GArray *read_path(Agraph_t *graph, Agedge_t *edge, gboolean backwards) {
  GArray *path = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  /* dot gives no curve where it finds no way. */
  const bezier *curve = ED_spl(edge) != NULL ? &ED_spl(edge)->list[0] : NULL;
  gsize count = curve != NULL ? curve->size : 0;
  HyPoint point = read_point(graph, curve != NULL ? curve->list[backwards ? count - 1 : 0]
                                                  : ND_coord(backwards ? aghead(edge) : agtail(edge)));
  g_array_append_val(path, point);
  for (gsize i = 0; i + 3 < count; i += 3) {
    HyPoint controls[4];
    for (guint k = 0; k < G_N_ELEMENTS(controls); k++)
      controls[k] = read_point(graph, curve->list[backwards ? count - 1 - i - k : i + k]);
    for (guint step = 1; step <= STEPS_PER_CURVE; step++) {
      point = point_on_curve(controls, (double)step / STEPS_PER_CURVE);
      g_array_append_val(path, point);
    }
  }
  point = read_point(graph, curve == NULL ? ND_coord(backwards ? agtail(edge) : aghead(edge))
                            : backwards   ? curve->sp
                                          : curve->ep);
  g_array_append_val(path, point);
  return path;
}

static GArray *new_placements(void) {
  GArray *placements = g_array_new(FALSE, FALSE, sizeof(HyPlacement));
  g_array_set_clear_func(placements, clear_placement);
  return placements;
}

typedef struct {
  const HyAutomaton *automaton;
  gboolean is_across;
  const guint *depths; /* how many edges each node is from the initial one */
  guint turn;          /* see winding_rank(); 0 for never */
  double spread;       /* of the gaps, as a multiple of the usual */
  Agraph_t *graph;
  HyArrangement result;
} Layout;

static HyPlacement *edge_placement(const Layout *layout, guint index) {
  return &g_array_index(layout->result.edges, HyPlacement, index);
}

static gboolean is_loop_of(const Layout *layout, guint index, guint node) {
  const HyAutomatonEdge *edge = &g_array_index(layout->automaton->edges, HyAutomatonEdge, index);
  return edge->from == node && edge->to == node;
}

/* Loops stand above a node when the layout goes across, and to its right when it goes down. This turns a
 * point or a size of either case into x along that side and y away from the node, and back. */
static HyPoint turned(const Layout *layout, HyPoint point) {
  return layout->is_across ? (HyPoint){point.x, -point.y} : (HyPoint){point.y, point.x};
}

static HyPoint turned_size(const Layout *layout, HyRect box) {
  return layout->is_across ? (HyPoint){box.width, box.height} : (HyPoint){box.height, box.width};
}

/* dot nests the loops of a node, and draws the outer through the captions of the inner. So it gets one loop,
 * with room for all the captions side by side. Returns that room, turned. */
static HyPoint measure_loops(const Layout *layout, guint node) {
  HyPoint size = {0, 0};
  for (guint i = 0; i < layout->result.edges->len; i++) {
    if (!is_loop_of(layout, i, node))
      continue;
    HyPoint own = turned_size(layout, edge_placement(layout, i)->box);
    size = (HyPoint){size.x + own.x + (size.x > 0 ? CAPTION_CLEARANCE : 0), MAX(size.y, own.y)};
  }
  return size;
}

/* From the side of a node, and back to it. `foot` is turned. */
static GArray *loop_path(const Layout *layout, HyPoint foot) {
  double far = foot.y + 4 * LOOP_HEIGHT / 3;
  HyPoint tip = {foot.x + LOOP_WIDTH / 2, foot.y};
  HyPoint controls[] = {
      {foot.x - LOOP_WIDTH / 2, foot.y}, {foot.x - LOOP_WIDTH, far}, {foot.x + LOOP_WIDTH, far}, tip};
  GArray *path = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  for (guint step = 0, count = 3 * STEPS_PER_CURVE; step <= count; step++) {
    HyPoint point = point_on_curve(controls, (double)step / count);
    if (2 * step > count && step < count && hy_point_distance(point, tip) < ARROW_ROOM)
      continue;
    point = turned(layout, point);
    g_array_append_val(path, point);
  }
  return path;
}

/* Lengthens the node's side until each loop can stand at its own caption, which `loops` long hold. */
static void make_room_for_loops(const Layout *layout, guint node, double loops) {
  HyRect *box = &g_array_index(layout->result.nodes, HyPlacement, node).box;
  double first = 0, last = 0;
  for (guint i = 0; i < layout->result.edges->len; i++) {
    last = is_loop_of(layout, i, node) ? turned_size(layout, edge_placement(layout, i)->box).x : last;
    first = first > 0 ? first : last;
  }
  double overhang = MAX(MIN(first, last) - LOOP_WIDTH, MIN(first, last) / 2);
  double more = MAX(0, MAX(loops - 2 * overhang, 0) + 2 * LOOP_INSET - turned_size(layout, *box).x);
  *(layout->is_across ? &box->x : &box->y) -= more / 2;
  *(layout->is_across ? &box->width : &box->height) += more;
}

static void place_loops(const Layout *layout, guint node) {
  HyRect box = g_array_index(layout->result.nodes, HyPlacement, node).box;
  HyPoint center = turned(layout, hy_rect_center(box)), size = turned_size(layout, box),
          all = measure_loops(layout, node);
  double side = center.y + size.y / 2, along = center.x - all.x / 2, reach = size.x / 2 - LOOP_INSET;
  for (guint i = 0; i < layout->result.edges->len; i++) {
    if (!is_loop_of(layout, i, node))
      continue;
    HyPlacement *placement = edge_placement(layout, i);
    HyPoint own = turned_size(layout, placement->box);
    double middle = along + own.x / 2;
    move_to(placement, turned(layout, (HyPoint){middle, side + LOOP_HEIGHT + own.y / 2}));
    placement->path = loop_path(layout, (HyPoint){CLAMP(middle, center.x - reach, center.x + reach), side});
    along += own.x + CAPTION_CLEARANCE;
  }
}

/* dot would draw it from the next rank, which may be far. */
static GArray *entry_path(const Layout *layout) {
  HyRect box = g_array_index(layout->result.nodes, HyPlacement, 0).box;
  HyPoint center = turned(layout, hy_rect_center(box));
  double side = center.x - turned_size(layout, box).x / 2;
  const HyPoint points[] = {turned(layout, (HyPoint){side - RANK_GAP, center.y}),
                            turned(layout, (HyPoint){side - ARROW_ROOM, center.y}),
                            turned(layout, (HyPoint){side, center.y})};
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(HyPoint)), points, G_N_ELEMENTS(points));
}

/* Where a node goes along a chain that turns back after every `turn` steps. */
static guint winding_rank(const Layout *layout, guint node) {
  guint place = layout->depths[node] % (2 * layout->turn);
  return MIN(place, 2 * layout->turn - place);
}

/* Whether dot is given the edge from its head to its tail. */
static gboolean is_reversed(const Layout *layout, guint index) {
  const HyAutomatonEdge *edge = &g_array_index(layout->automaton->edges, HyAutomatonEdge, index);
  return layout->turn > 0 && winding_rank(layout, edge->to) < winding_rank(layout, edge->from);
}

/* `size` is turned. */
static Agedge_t *add_edge(const Layout *layout, Agnode_t *from, Agnode_t *to, HyPoint size) {
  Agedge_t *edge = agedge(layout->graph, from, to, NULL, TRUE);
  HyPoint upright = turned_size(layout, (HyRect){0, 0, size.x, size.y + CAPTION_CLEARANCE});
  reserve_label(layout->graph, edge, (HyRect){0, 0, upright.x, upright.y});
  return edge;
}

static const HyPlacement *placement_at(const HyArrangement *arrangement, guint index) {
  guint n_nodes = arrangement->nodes->len;
  return index < n_nodes ? &g_array_index(arrangement->nodes, HyPlacement, index)
                         : &g_array_index(arrangement->edges, HyPlacement, index - n_nodes);
}

static void include_rect(HyRange extents[2], HyRect rect) {
  hy_range_join(&extents[0], (HyRange){rect.x, rect.x + rect.width});
  hy_range_join(&extents[1], (HyRange){rect.y, rect.y + rect.height});
}

static void include_placement(HyRange extents[2], const HyPlacement *placement) {
  if (placement->lines != NULL)
    include_rect(extents, placement->box);
  for (guint i = 0; placement->path != NULL && i < placement->path->len; i++) {
    HyPoint point = g_array_index(placement->path, HyPoint, i);
    include_rect(extents, (HyRect){point.x, point.y});
  }
}

static HyRect find_bounds(const HyArrangement *arrangement) {
  HyRange extents[] = {HY_RANGE_EMPTY, HY_RANGE_EMPTY};
  include_placement(extents, &arrangement->entry);
  for (guint i = 0; i < arrangement->nodes->len + arrangement->edges->len; i++)
    include_placement(extents, placement_at(arrangement, i));
  return (HyRect){extents[0].low, extents[1].low, extents[0].high - extents[0].low,
                  extents[1].high - extents[1].low};
}

static gboolean crosses_text(const GArray *path, const HyPlacement *placement) {
  for (guint i = 0; path != NULL && i < path->len; i++) {
    HyPoint point = g_array_index(path, HyPoint, i);
    for (guint k = 0; hy_rect_contains(placement->box, point) && k < placement->lines->len; k++)
      if (hy_rect_contains(g_array_index(placement->lines, HyRect, k), point))
        return TRUE;
  }
  return FALSE;
}

static gboolean is_clear(const HyArrangement *arrangement) {
  guint count = arrangement->nodes->len + arrangement->edges->len;
  for (guint i = 0; i < count; i++) {
    const HyPlacement *one = placement_at(arrangement, i);
    for (guint k = 0; k < count; k++)
      if ((k < i && hy_rects_overlap(one->box, placement_at(arrangement, k)->box)) ||
          crosses_text(placement_at(arrangement, k)->path, one))
        return FALSE;
  }
  return TRUE;
}

static void lay_out(Layout *layout) {
  HyArrangement *result = &layout->result;
  Agraph_t *graph = layout->graph;
  Agnode_t *start = add_node(graph, 0.1, 0.1);
  g_autofree Agnode_t **nodes = g_new(Agnode_t *, result->nodes->len);
  g_autofree Agedge_t **edges = g_new0(Agedge_t *, result->edges->len + 1);
  for (guint i = 0; i < result->nodes->len; i++) {
    HyPoint loops = measure_loops(layout, i);
    make_room_for_loops(layout, i, loops.x);
    HyRect box = g_array_index(result->nodes, HyPlacement, i).box;
    nodes[i] = add_node(graph, box.width, box.height);
    if (loops.x > 0)
      add_edge(layout, nodes[i], nodes[i], loops);
  }
  /* Heavy, so that dot keeps it straight, and its way free. */
  set_attribute(agedge(graph, start, nodes[0], NULL, TRUE), "weight", "100");
  for (guint i = 0; i < result->edges->len; i++) {
    const HyAutomatonEdge *edge = &g_array_index(layout->automaton->edges, HyAutomatonEdge, i);
    if (edge->from == edge->to)
      continue;
    gboolean reverses = is_reversed(layout, i);
    edges[i] =
        add_edge(layout, nodes[reverses ? edge->to : edge->from], nodes[reverses ? edge->from : edge->to],
                 turned_size(layout, edge_placement(layout, i)->box));
    set_attribute(edges[i], "dir", reverses ? "back" : "forward");
  }

  if (gvLayout(context, graph, "dot") != 0)
    g_error("Graphviz could not lay out the automaton");
  for (guint i = 0; i < result->nodes->len; i++) {
    move_to(&g_array_index(result->nodes, HyPlacement, i), read_point(graph, ND_coord(nodes[i])));
    place_loops(layout, i);
  }
  for (guint i = 0; i < result->edges->len; i++) {
    if (edges[i] == NULL)
      continue;
    HyPoint center = turned(layout, read_point(graph, ED_label(edges[i])->pos));
    move_to(edge_placement(layout, i), turned(layout, (HyPoint){center.x, center.y - CAPTION_CLEARANCE / 2}));
    edge_placement(layout, i)->path = read_path(graph, edges[i], is_reversed(layout, i));
  }
  result->entry.path = entry_path(layout);
  gvFreeLayout(context, graph);
}

static HyArrangement arrange(Layout layout, HyTextMetrics metrics, const char *font) {
  const HyAutomaton *automaton = layout.automaton;
  layout.graph = agopen((char *)"automaton", Agdirected, NULL);
  layout.result =
      (HyArrangement){.nodes = new_placements(), .edges = new_placements(), .winds = layout.turn > 0};
  for (guint i = 0; i < automaton->nodes->len; i++) {
    HyPlacement placement =
        measure(&g_array_index(automaton->nodes, HyAutomatonNode, i).caption, TRUE, metrics, font);
    g_array_append_val(layout.result.nodes, placement);
  }
  for (guint i = 0; i < automaton->edges->len; i++) {
    HyPlacement placement =
        measure(&g_array_index(automaton->edges, HyAutomatonEdge, i).caption, FALSE, metrics, font);
    g_array_append_val(layout.result.edges, placement);
  }
  agattr(layout.graph, AGNODE, (char *)"label", (char *)"");
  set_attribute(layout.graph, "rankdir", layout.is_across ? "LR" : "TB");
  set_inches(layout.graph, "nodesep", layout.spread * LOOP_HEIGHT);
  set_inches(layout.graph, "ranksep", layout.spread * RANK_GAP);
  lay_out(&layout);
  agclose(layout.graph);
  layout.result.is_clear = is_clear(&layout.result);
  layout.result.bounds = find_bounds(&layout.result);
  return layout.result;
}

static void clear_arrangement(HyArrangement *arrangement) {
  g_array_unref(arrangement->nodes);
  g_array_unref(arrangement->edges);
  clear_placement(&arrangement->entry);
}

/* dot does not keep the full width of a loop's caption free, and may cut the corner of any. More room helps.
 */
static HyArrangement arrange_clearly(Layout layout, HyTextMetrics metrics, const char *font) {
  static const double spreads[] = {1.4, 2, 3, 5};
  layout.spread = 1;
  HyArrangement tight = arrange(layout, metrics, font);
  for (guint i = 0; !tight.is_clear && i < G_N_ELEMENTS(spreads); i++) {
    layout.spread = spreads[i];
    HyArrangement wider = arrange(layout, metrics, font);
    clear_arrangement(wider.is_clear ? &tight : &wider);
    tight = wider.is_clear ? wider : tight;
  }
  return tight;
}

static void clear_layouts(gpointer data) {
  HyLayouts *layouts = data;
  for (guint i = 0; i < layouts->count; i++)
    clear_arrangement(&layouts->arrangements[i]);
}

void hy_layouts_unref(HyLayouts *layouts) {
  g_atomic_rc_box_release_full(layouts, clear_layouts);
}

static void append_caption(GString *key, const HyCaption *caption) {
  for (guint i = 0; i < caption->lines->len; i++) {
    const HyCaptionLine *line = &g_array_index(caption->lines, HyCaptionLine, i);
    g_string_append_printf(key, "\n%d %s", line->role, line->term->notation->str);
  }
}

static char *key_of(const HyAutomaton *automaton, const char *font) {
  GString *key = g_string_new(font);
  for (guint i = 0; i < automaton->nodes->len; i++)
    append_caption(g_string_append(key, "\nnode"),
                   &g_array_index(automaton->nodes, HyAutomatonNode, i).caption);
  for (guint i = 0; i < automaton->edges->len; i++) {
    const HyAutomatonEdge *edge = &g_array_index(automaton->edges, HyAutomatonEdge, i);
    g_string_append_printf(key, "\nedge %u %u", edge->from, edge->to);
    append_caption(key, &edge->caption);
  }
  return g_string_free(key, FALSE);
}

/* Returns the greatest. */
static guint find_depths(const HyAutomaton *automaton, guint *depths) {
  guint greatest = 0;
  for (guint depth = 0; depth <= greatest; depth++)
    for (guint i = 0; i < automaton->edges->len; i++) {
      const HyAutomatonEdge *edge = &g_array_index(automaton->edges, HyAutomatonEdge, i);
      if (depths[edge->from] == depth && (depth > 0 || edge->from == 0) && edge->to > 0 &&
          depths[edge->to] == 0)
        greatest = depths[edge->to] = depth + 1;
    }
  return greatest;
}

static HyLayouts *layouts_new(const HyAutomaton *automaton, const char *font) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  HyTextMetrics metrics = hy_typesetter_metrics(typesetter);
  g_autofree guint *depths = g_new0(guint, automaton->nodes->len);
  guint length = find_depths(automaton, depths);
  HyLayouts *layouts = g_atomic_rc_box_new0(HyLayouts);
  layouts->count = length >= LONG_CHAIN ? 4 : 2;
  for (guint i = 0; i < layouts->count; i++)
    layouts->arrangements[i] = arrange_clearly(
        (Layout){automaton, i % 2 == 0, depths, i < 2 ? 0 : (guint)sqrt(length)}, metrics, font);
  return layouts;
}

gboolean hy_diagram_can_lay_out(void) {
  static gboolean has_dot;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  if (context == NULL) {
    remembered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hy_layouts_unref);
    agseterr(AGMAX); /* it would print its warnings */
    context = gvContext();
    Agraph_t *empty = agopen((char *)"empty", Agdirected, NULL);
    has_dot = gvLayout(context, empty, "dot") == 0;
    if (has_dot)
      gvFreeLayout(context, empty);
    agclose(empty);
  }
  return has_dot;
}

HyLayouts *hy_layouts_get(const HyAutomaton *automaton, const char *font) {
  g_autofree char *key = key_of(automaton, font);
  if (!hy_diagram_can_lay_out())
    g_error("Graphviz has no dot layout");
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  HyLayouts *layouts = g_hash_table_lookup(remembered, key);
  if (layouts == NULL) {
    layouts = layouts_new(automaton, font);
    if (g_hash_table_size(remembered) >= MAX_REMEMBERED)
      g_hash_table_remove_all(remembered);
    g_hash_table_insert(remembered, g_steal_pointer(&key), layouts);
  }
  return g_atomic_rc_box_acquire(layouts);
}
