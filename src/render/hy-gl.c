#include "render/hy-gl.h"

#include <glib/gi18n-lib.h>

#include "render/hy-gl-atlas.h"
#include "render/hy-gl-programs.h"
#include "render/hy-mesh.h"
#include "render/hy-shapes.h"

/* Triangles that one call draws: those up to the start of the next batch. */
typedef struct {
  HyProgramKind program;
  HyColor color;
  float shape[3];
  GLuint texture;
  HyRect clip;
  guint first_index;
} Batch;

struct HyGlRenderer {
  HyTypesetter *typesetter;
  HyProgram programs[HY_N_PROGRAMS];
  GLuint vertex_array, buffers[2];
  HyAtlas *atlas;
  HyMesh mesh;
  GArray *batches;
  const HyDisplayList *list; /* while it is drawn */
};

HyGlRenderer *hy_gl_renderer_new(HyTypesetter *typesetter, GError **error) {
  /* No more than GDK asks for, since a driver may give exactly that. */
  if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 32 : 30)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        _("The graphics driver has neither OpenGL 3.2 nor OpenGL ES 3.0."));
    return NULL;
  }
  g_autoptr(HyGlRenderer) renderer = g_new0(HyGlRenderer, 1);
  renderer->typesetter = typesetter;
  renderer->atlas = hy_atlas_new(typesetter);
  renderer->batches = g_array_new(FALSE, FALSE, sizeof(Batch));
  glGenVertexArrays(1, &renderer->vertex_array);
  glGenBuffers(2, renderer->buffers);
  for (HyProgramKind kind = 0; kind < HY_N_PROGRAMS; kind++) {
    if (!hy_program_build(&renderer->programs[kind], kind, error))
      return NULL;
  }
  return g_steal_pointer(&renderer);
}

void hy_gl_renderer_free(HyGlRenderer *renderer) {
  for (HyProgramKind kind = 0; kind < HY_N_PROGRAMS; kind++)
    glDeleteProgram(renderer->programs[kind].id);
  glDeleteBuffers(2, renderer->buffers);
  glDeleteVertexArrays(1, &renderer->vertex_array);
  hy_atlas_free(renderer->atlas);
  hy_mesh_clear(&renderer->mesh);
  g_array_unref(renderer->batches);
  g_free(renderer);
}

static void draw_batch(const HyGlRenderer *renderer, const Batch *batch, guint n_indices) {
  const HyDisplayList *list = renderer->list;
  const HyProgram *program = &renderer->programs[batch->program];
  double scale = list->scale, alpha = hy_color_channel(batch->color, 3);
  int height = hy_device_length(list, list->height);
  HyRect clip = batch->clip;
  glScissor((int)round(clip.x * scale), height - (int)round((clip.y + clip.height) * scale),
            (int)round(clip.width * scale), (int)round(clip.height * scale));
  if (batch->program == HY_PROGRAM_FLAT && alpha == 1)
    glDisable(GL_BLEND);
  else
    glEnable(GL_BLEND);
  if (batch->texture)
    glBindTexture(GL_TEXTURE_2D, batch->texture);
  glUseProgram(program->id);
  glUniform2f(program->size, hy_device_length(list, list->width), height);
  glUniform4f(program->color, alpha * hy_color_channel(batch->color, 0),
              alpha * hy_color_channel(batch->color, 1), alpha * hy_color_channel(batch->color, 2), alpha);
  glUniform3fv(program->shape, 1, batch->shape);
  glDrawElements(GL_TRIANGLES, (GLsizei)n_indices, GL_UNSIGNED_INT,
                 GSIZE_TO_POINTER(batch->first_index * sizeof(guint32)));
}

static void flush(HyGlRenderer *renderer) {
  HyMesh *mesh = &renderer->mesh;
  glBufferData(GL_ARRAY_BUFFER, mesh->n_vertices * sizeof(HyVertex), mesh->vertices, GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, mesh->n_indices * sizeof(guint32), mesh->indices, GL_STREAM_DRAW);
  for (guint i = 0; i < renderer->batches->len; i++) {
    const Batch *batch = &g_array_index(renderer->batches, Batch, i);
    guint end = i + 1 < renderer->batches->len ? batch[1].first_index : mesh->n_indices;
    draw_batch(renderer, batch, end - batch->first_index);
  }
  mesh->n_vertices = mesh->n_indices = 0;
  g_array_set_size(renderer->batches, 0);
}

/* The triangles that are added next are drawn in this way. */
static void start_batch(HyGlRenderer *renderer, const HyItem *item, Batch batch) {
  GArray *batches = renderer->batches;
  const Batch *last = batches->len ? &g_array_index(batches, Batch, batches->len - 1) : NULL;
  batch.clip = item->clip;
  batch.first_index = renderer->mesh.n_indices;
  /* The display list has already joined other shapes of one style. */
  if (!last || !batch.texture || last->texture != batch.texture || last->color != batch.color ||
      !hy_rect_equal(last->clip, batch.clip))
    g_array_append_val(batches, batch);
}

/* Returns whether the stroke is dashed. */
static gboolean start_stroke(HyGlRenderer *renderer, const HyItem *item, HyStroke stroke) {
  double dash, gap, scale = renderer->list->scale, width = stroke.width * scale;
  gboolean dashed = hy_stroke_dashes(stroke, &dash, &gap);
  /* A line finer than a pixel is a paler one. */
  start_batch(renderer, item,
              (Batch){dashed ? HY_PROGRAM_DASHED : HY_PROGRAM_LINE,
                      hy_color_fade(stroke.color, MIN(width, 1)),
                      .shape = {MAX(width, 1) / 2 + 0.5, dash * scale, gap * scale}});
  return dashed;
}

static void add_lines(HyGlRenderer *renderer, const HyItem *item, const HyPoint *points) {
  gboolean dashed = start_stroke(renderer, item, item->stroke);
  for (guint first = 0, end = 0; first < item->n_points; first = ++end) {
    while (!isnan(points[end].x))
      end++;
    hy_mesh_add_polyline(&renderer->mesh, points + first, end - first, item->stroke.width, dashed);
  }
}

static HyPoint to_device(const HyGlRenderer *renderer, HyPoint point) {
  return (HyPoint){point.x * renderer->list->scale, point.y * renderer->list->scale};
}

static void add_rects(HyGlRenderer *renderer, const HyItem *item, const HyPoint *corners) {
  start_batch(renderer, item, (Batch){HY_PROGRAM_FLAT, item->fill});
  for (guint i = 0; i < item->n_points; i += 2)
    hy_mesh_add_quad(&renderer->mesh, to_device(renderer, corners[i]), to_device(renderer, corners[i + 1]),
                     (HyPoint){0, 0}, (HyPoint){0, 0});
}

static void add_polygon(HyGlRenderer *renderer, const HyItem *item, const HyPoint *points) {
  start_batch(renderer, item, (Batch){HY_PROGRAM_FLAT, item->fill});
  hy_mesh_add_polygon(&renderer->mesh, points, item->n_points);
  if (hy_color_channel(item->fill, 3) < 1)
    return;
  /* A fine outline smooths the edges. */
  HyStroke outline = {item->fill, 0.7 / renderer->list->scale};
  start_stroke(renderer, item, outline);
  hy_mesh_add_polyline(&renderer->mesh, points, item->n_points, outline.width, FALSE);
  hy_mesh_add_polyline(&renderer->mesh, (const HyPoint[]){points[item->n_points - 1], points[0]}, 2,
                       outline.width, FALSE);
}

static void add_crosses(HyGlRenderer *renderer, const HyItem *item, const HyPoint *centers) {
  HyStroke stroke = {item->marker.color, hy_marker_line_width(item->marker.radius)};
  start_stroke(renderer, item, stroke);
  for (guint i = 0; i < item->n_points; i++) {
    HyPoint ends[4];
    hy_marker_corners(HY_MARKER_CROSS, centers[i], item->marker.radius, ends);
    hy_mesh_add_polyline(&renderer->mesh, ends, 2, stroke.width, FALSE);
    hy_mesh_add_polyline(&renderer->mesh, ends + 2, 2, stroke.width, FALSE);
  }
}

static void add_markers(HyGlRenderer *renderer, const HyItem *item, const HyPoint *centers) {
  HyMarker shape = item->marker.shape;
  double scale = renderer->list->scale, radius = item->marker.radius * scale, reach = radius + 0.5;
  Batch batch = {HY_PROGRAM_MARKER, item->marker.color, {radius, -1, 0}};
  if (shape == HY_MARKER_RING) {
    batch.shape[1] = radius - hy_marker_line_width(item->marker.radius) * scale;
  } else if (shape != HY_MARKER_DISC) {
    batch.shape[0] = radius * (shape == HY_MARKER_SQUARE ? HY_SQUARE_REACH : HY_DIAMOND_REACH / G_SQRT2);
    batch.shape[2] = shape == HY_MARKER_SQUARE ? 1 : 2;
    reach = radius * HY_DIAMOND_REACH + 1;
  }
  start_batch(renderer, item, batch);
  for (guint i = 0; i < item->n_points; i++) {
    HyPoint center = to_device(renderer, centers[i]);
    hy_mesh_add_quad(&renderer->mesh, (HyPoint){center.x - reach, center.y - reach},
                     (HyPoint){center.x + reach, center.y + reach}, (HyPoint){-reach, -reach},
                     (HyPoint){reach, reach});
  }
}

static void add_text(HyGlRenderer *renderer, const HyItem *item) {
  const HyAtlasEntry *entry;
  while (!(entry = hy_atlas_find(renderer->atlas, renderer->list, item))) {
    flush(renderer);
    hy_atlas_clear(renderer->atlas);
  }
  HyPoint origin = to_device(renderer, hy_typesetter_origin(renderer->typesetter, renderer->list, item));
  HyPoint corner = {round(origin.x) - entry->origin.x, round(origin.y) - entry->origin.y};
  HyRect rect = entry->rect;
  start_batch(
      renderer, item,
      (Batch){HY_PROGRAM_IMAGE, item->text.style.color, .texture = hy_atlas_texture(renderer->atlas)});
  hy_mesh_add_quad(&renderer->mesh, corner, (HyPoint){corner.x + rect.width, corner.y + rect.height},
                   (HyPoint){rect.x / HY_ATLAS_SIDE, rect.y / HY_ATLAS_SIDE},
                   (HyPoint){(rect.x + rect.width) / HY_ATLAS_SIDE, (rect.y + rect.height) / HY_ATLAS_SIDE});
}

static void draw_cells(HyGlRenderer *renderer, const HyItem *item, const HyPoint *corners) {
  gsize count = (gsize)item->cells.columns * item->cells.rows;
  g_autofree guint32 *pixels = g_new(guint32, count);
  for (gsize i = 0; i < count; i++)
    pixels[i] = item->cells.colors[i] ? hy_color_premultiply(item->cells.colors[i]) : 0;
  GLuint texture = hy_gl_texture_new((int)item->cells.columns, (int)item->cells.rows, pixels);
  start_batch(renderer, item, (Batch){HY_PROGRAM_IMAGE, 0xffffffff, .texture = texture});
  hy_mesh_add_quad(&renderer->mesh, to_device(renderer, corners[0]), to_device(renderer, corners[1]),
                   (HyPoint){0, 0}, (HyPoint){1, 1});
  flush(renderer);
  glDeleteTextures(1, &texture);
}

static void add_item(HyGlRenderer *renderer, const HyItem *item) {
  const HyPoint *points = hy_item_points(renderer->list, item);
  switch (item->kind) {
  case HY_ITEM_LINES:
    add_lines(renderer, item, points);
    break;
  case HY_ITEM_RECTS:
    add_rects(renderer, item, points);
    break;
  case HY_ITEM_POLYGON:
    add_polygon(renderer, item, points);
    break;
  case HY_ITEM_MARKERS:
    if (item->marker.shape == HY_MARKER_CROSS)
      add_crosses(renderer, item, points);
    else
      add_markers(renderer, item, points);
    break;
  case HY_ITEM_TEXT:
    add_text(renderer, item);
    break;
  case HY_ITEM_CELLS:
    draw_cells(renderer, item, points);
    break;
  }
}

static void start_frame(const HyGlRenderer *renderer) {
  const HyDisplayList *list = renderer->list;
  double alpha = hy_color_channel(list->background, 3);
  glViewport(0, 0, hy_device_length(list, list->width), hy_device_length(list, list->height));
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_SCISSOR_TEST);
  glClearColor(alpha * hy_color_channel(list->background, 0), alpha * hy_color_channel(list->background, 1),
               alpha * hy_color_channel(list->background, 2), alpha);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glActiveTexture(GL_TEXTURE0);

  glBindVertexArray(renderer->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, renderer->buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[1]);
  glEnableVertexAttribArray(0);
  glEnableVertexAttribArray(1);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(HyVertex), NULL);
  glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(HyVertex), GSIZE_TO_POINTER(offsetof(HyVertex, u)));
}

void hy_gl_renderer_draw(HyGlRenderer *renderer, const HyDisplayList *list) {
  renderer->list = list;
  renderer->mesh.scale = list->scale;
  start_frame(renderer);
  for (guint i = 0; i < list->items->len; i++)
    add_item(renderer, &g_array_index(list->items, HyItem, i));
  flush(renderer);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
  glUseProgram(0);
  glBindVertexArray(0);
  renderer->list = NULL;
}
