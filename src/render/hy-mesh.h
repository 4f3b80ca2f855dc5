/* Turns shapes into triangles, in device pixels. Edges are smoothed by the shaders of hy-gl-programs.c from
 * what each vertex carries, since multisampling is slow without a graphics card. Private to this folder. */
#pragma once

#include "plot/hy-display-list.h"

typedef struct {
  float x, y;
  /* Of a line: across it, along it, and its length. Of a marker: from its centre. Of an image: in the
   * texture. */
  float u, v, w;
} HyVertex;

typedef struct {
  HyVertex *vertices;
  guint32 *indices;
  guint n_vertices, n_indices;
  guint vertex_room, index_room;
  double scale;
} HyMesh;

void hy_mesh_clear(HyMesh *mesh);

/* A rectangle between two corners in device pixels, with `u` and `v` running between two others. */
void hy_mesh_add_quad(HyMesh *mesh, HyPoint from, HyPoint to, HyPoint uv_from, HyPoint uv_to);
/* These take the display list's pixels. */
void hy_mesh_add_polyline(HyMesh *mesh, const HyPoint *points, guint count, double width, gboolean dashed);
void hy_mesh_add_polygon(HyMesh *mesh, const HyPoint *points, guint count);
