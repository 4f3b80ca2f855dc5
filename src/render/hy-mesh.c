#include "render/hy-mesh.h"

/* A line is one mitred strip for as long as the cosine of each turn is above this. At a sharper turn, two
 * round ends meet. */
#define GENTLE_TURN 0.7
#define ENDLESS 1e9f

void hy_mesh_clear(HyMesh *mesh) {
  g_free(mesh->vertices);
  g_free(mesh->indices);
  *mesh = (HyMesh){0};
}

static void reserve(HyMesh *mesh, guint vertices, guint indices) {
  if (mesh->n_vertices + vertices > mesh->vertex_room) {
    mesh->vertex_room = 2 * (mesh->n_vertices + vertices);
    mesh->vertices = g_renew(HyVertex, mesh->vertices, mesh->vertex_room);
  }
  if (mesh->n_indices + indices > mesh->index_room) {
    mesh->index_room = 2 * (mesh->n_indices + indices);
    mesh->indices = g_renew(guint32, mesh->indices, mesh->index_room);
  }
}

static void put_triangle(HyMesh *mesh, guint32 a, guint32 b, guint32 c) {
  mesh->indices[mesh->n_indices++] = a;
  mesh->indices[mesh->n_indices++] = b;
  mesh->indices[mesh->n_indices++] = c;
}

/* Of the last two pairs of vertices. */
static void join_pairs(HyMesh *mesh) {
  guint32 first = mesh->n_vertices - 4;
  put_triangle(mesh, first, first + 1, first + 2);
  put_triangle(mesh, first + 2, first + 1, first + 3);
}

void hy_mesh_add_quad(HyMesh *mesh, HyPoint from, HyPoint to, HyPoint uv_from, HyPoint uv_to) {
  reserve(mesh, 4, 6);
  for (guint i = 0; i < 4; i++)
    mesh->vertices[mesh->n_vertices++] = (HyVertex){i & 1 ? to.x : from.x, i & 2 ? to.y : from.y,
                                                    i & 1 ? uv_to.x : uv_from.x, i & 2 ? uv_to.y : uv_from.y};
  join_pairs(mesh);
}

typedef struct {
  HyMesh *mesh;
  double reach; /* from the middle of the line to where it has faded out */
  gboolean dashed;
  guint first_vertex;
  double along;
} Strip;

/* `across` has length 1, or more at a mitre. `shift` moves the pair along the line. */
static void put_pair(Strip *strip, HyPoint point, HyPoint across, double shift) {
  HyMesh *mesh = strip->mesh;
  HyPoint middle = {point.x * mesh->scale + shift * across.y, point.y * mesh->scale - shift * across.x};
  for (int side = -1; side <= 1; side += 2) {
    double out = side * strip->reach;
    mesh->vertices[mesh->n_vertices++] =
        (HyVertex){middle.x + out * across.x, middle.y + out * across.y, out, strip->along + shift, ENDLESS};
  }
  if (mesh->n_vertices - strip->first_vertex > 2)
    join_pairs(mesh);
}

static void start_strip(Strip *strip, HyPoint point, HyPoint across) {
  strip->first_vertex = strip->mesh->n_vertices;
  strip->along = strip->dashed ? strip->along : 0;
  put_pair(strip, point, across, strip->dashed ? 0 : -strip->reach);
}

static void end_strip(Strip *strip, HyPoint point, HyPoint across) {
  put_pair(strip, point, across, strip->dashed ? 0 : strip->reach);
  for (guint i = strip->first_vertex; i < strip->mesh->n_vertices && !strip->dashed; i++)
    strip->mesh->vertices[i].w = strip->along;
}

void hy_mesh_add_polyline(HyMesh *mesh, const HyPoint *points, guint count, double width, gboolean dashed) {
  reserve(mesh, 4 * count, 6 * count);
  Strip strip = {mesh, MAX(width * mesh->scale, 1) / 2 + 0.5, dashed};
  HyPoint at = points[0], across = {0, 1};
  gboolean started = FALSE;
  for (guint i = 1; i < count; i++) {
    double length = hy_point_distance(at, points[i]);
    if (length < 1e-3)
      continue;
    HyPoint next = {(at.y - points[i].y) / length, (points[i].x - at.x) / length};
    double cosine = across.x * next.x + across.y * next.y;
    if (started && cosine > GENTLE_TURN) {
      put_pair(&strip, at, (HyPoint){(across.x + next.x) / (1 + cosine), (across.y + next.y) / (1 + cosine)},
               0);
    } else {
      if (started)
        end_strip(&strip, at, across);
      start_strip(&strip, at, next);
    }
    started = TRUE;
    strip.along += length * mesh->scale;
    at = points[i];
    across = next;
  }
  if (!started)
    start_strip(&strip, at, across);
  end_strip(&strip, at, across);
}

/* The upper or the lower side of a polygon, as it is followed from left to right. */
typedef struct {
  HyPoint at;
  guint next, step;
} Side;

/* Sweeps an upright line across, which makes a trapezoid for each corner. */
void hy_mesh_add_polygon(HyMesh *mesh, const HyPoint *points, guint count) {
  reserve(mesh, 2 * count, 6 * count);
  guint first = 0;
  for (guint i = 1; i < count; i++)
    first = points[i].x < points[first].x ? i : first;
  Side sides[] = {{points[first], (first + 1) % count, 1},
                  {points[first], (first + count - 1) % count, count - 1}};
  for (guint i = 0; i < count; i++) {
    if (i > 0) {
      guint which = points[sides[1].next].x < points[sides[0].next].x;
      Side *ahead = &sides[which], *other = &sides[!which];
      ahead->at = points[ahead->next];
      ahead->next = (ahead->next + ahead->step) % count;
      HyPoint goal = points[other->next];
      if (ahead->at.x > other->at.x)
        other->at = hy_point_between(other->at, goal, (ahead->at.x - other->at.x) / (goal.x - other->at.x));
    }
    for (guint k = 0; k < 2; k++)
      mesh->vertices[mesh->n_vertices++] =
          (HyVertex){sides[k].at.x * mesh->scale, sides[k].at.y * mesh->scale};
    if (i > 0)
      join_pairs(mesh);
  }
}
