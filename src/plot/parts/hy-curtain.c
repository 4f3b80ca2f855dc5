/* A curtain is a row of posts, at most one in each column of pixels. It is thus an envelope of a flow that
 * swings faster than that, and no pixel is painted twice. */
#include "plot/parts/hy-curtain.h"

#define OPACITY 0.2
#define GREY_OPACITY 0.11
#define HEM_OPACITY 0.3
/* In pixels. */
#define TOLERANCE 0.25
#define HEMMED_WIDTH 6
#define SLIVER_WIDTH 1.5
#define VEIL_WIDTH 5

typedef struct {
  HyPoint foot;
  double t, j, height; /* in shares */
} Post;

/* The posts under one flow, or under a part of it that has one colour. */
typedef struct {
  guint first, end;
  HyColor color;
} Drape;

struct HyCurtain {
  const HySheet *sheet;
  const HyPanel *panel;
  GArray *posts, *drapes;
};

HyCurtain *hy_curtain_new(const HySheet *sheet, const HyFrame *frame) {
  HyCurtain *curtain = g_new(HyCurtain, 1);
  *curtain = (HyCurtain){sheet, &frame->panel, g_array_new(FALSE, FALSE, sizeof(Post)),
                         g_array_new(FALSE, FALSE, sizeof(Drape))};
  return curtain;
}

void hy_curtain_free(HyCurtain *curtain) {
  g_array_unref(curtain->posts);
  g_array_unref(curtain->drapes);
  g_free(curtain);
}

static Post *last_post(const HyCurtain *curtain) {
  return &g_array_index(curtain->posts, Post, curtain->posts->len - 1);
}

static Drape *last_drape(const HyCurtain *curtain) {
  return &g_array_index(curtain->drapes, Drape, curtain->drapes->len - 1);
}

static void add_post(HyCurtain *curtain, double t, double j, double height) {
  Post post = {hy_panel_project(curtain->panel, (const double[]){t, j, 0}), t, j, CLAMP(height, 0, 1)};
  Drape *drape = last_drape(curtain);
  if (drape->end > drape->first + 1 && floor(last_post(curtain)->foot.x) == floor(post.foot.x)) {
    post.height = MAX(post.height, last_post(curtain)->height);
    *last_post(curtain) = post;
  } else {
    drape->end = g_array_append_val(curtain->posts, post)->len;
  }
}

void hy_curtain_follow(HyCurtain *curtain, const double from[3], const double to[3], HyColor color) {
  const HyRange box = {-HY_EDGE_SLACK, 1 + HY_EDGE_SLACK};
  HyRange part = {0, 1};
  hy_segment_clip(from[0], to[0], box, &part);
  hy_segment_clip(from[1], to[1], box, &part);
  if (isnan(from[0] + from[1] + from[2] + to[0] + to[1] + to[2]) || hy_range_is_empty(part))
    return;
  /* Where the flow leaves by the top or the bottom of the box, the curtain goes on along that. */
  HyRange within = part;
  hy_segment_clip(from[2], to[2], box, &within);
  if (hy_range_is_empty(within))
    within = part;
  gboolean goes_on = curtain->drapes->len > 0 && last_drape(curtain)->color == color &&
                     last_post(curtain)->t == from[0] && last_post(curtain)->j == from[1];
  Drape next = {curtain->posts->len, curtain->posts->len, color};
  if (!goes_on)
    g_array_append_val(curtain->drapes, next);
  const double stops[] = {part.low, within.low, within.high, part.high};
  for (guint i = goes_on; i < G_N_ELEMENTS(stops); i++) {
    double share = stops[i];
    if (i == 0 || share > stops[i - 1])
      add_post(curtain, (1 - share) * from[0] + share * to[0], to[1], (1 - share) * from[2] + share * to[2]);
  }
}

static HyPoint top_of(const HyCurtain *curtain, HyPoint foot, double height) {
  return (HyPoint){foot.x, foot.y + height * curtain->panel->edges[2].y};
}

/* For a sheet that covers this share of its outline. */
static HyColor tint(const HyCurtain *curtain, HyColor color, double cover) {
  return hy_color_fade(color, 1 - pow(1 - (curtain->sheet->theme->is_grey ? GREY_OPACITY : OPACITY), cover));
}

static double width_of(const Drape *drape, const Post *posts) {
  return fabs(posts[drape->end - 1].foot.x - posts[drape->first].foot.x);
}

static double height_of(const Post *posts, guint first, guint end) {
  double height = 0;
  for (guint i = first; i < end; i++)
    height = MAX(height, posts[i].height);
  return height;
}

static void draw_drape(const HyCurtain *curtain, const Drape *drape, const Post *posts) {
  const HySheet *sheet = curtain->sheet;
  guint count = drape->end - drape->first;
  g_autofree HyPoint *outline = g_new(HyPoint, (gsize)count + 2);
  for (guint i = 0; i < count; i++)
    outline[i] = top_of(curtain, posts[drape->first + i].foot, posts[drape->first + i].height);
  gsize n_top = hy_polyline_simplify(outline, count, TOLERANCE);
  outline[n_top] = posts[drape->end - 1].foot;
  outline[n_top + 1] = posts[drape->first].foot;
  hy_display_list_add_polygon(sheet->list, outline, n_top + 2, tint(curtain, drape->color, 1));
  if (width_of(drape, posts) < HEMMED_WIDTH || sheet->key.has_bar)
    return;
  const HyPoint hems[] = {outline[0], outline[n_top + 1], {NAN, NAN}, outline[n_top - 1], outline[n_top]};
  hy_display_list_add_line(sheet->list, hems, G_N_ELEMENTS(hems),
                           (HyStroke){hy_color_fade(drape->color, HEM_OPACITY), hy_sheet_hairline(sheet)});
}

/* OpenGL smooths the edges of a line, but would show or miss so narrow a polygon by chance. */
static void draw_sliver(const HyCurtain *curtain, const Drape *drape, const Post *posts) {
  HyPoint foot = hy_point_between(posts[drape->first].foot, posts[drape->end - 1].foot, 0.5);
  HyColor color = tint(curtain, drape->color, width_of(drape, posts) / SLIVER_WIDTH);
  if (hy_color_channel(color, 3) > 0)
    hy_display_list_add_segment(curtain->sheet->list, foot,
                                top_of(curtain, foot, height_of(posts, drape->first, drape->end)),
                                (HyStroke){color, SLIVER_WIDTH});
}

/* Slivers that stand too close to tell apart are one veil, as dense as the share of the way that they span.
 * Returns how many drapes it took. */
static guint draw_veil(const HyCurtain *curtain, const Drape *drapes, guint count, const Post *posts) {
  const Post *start = &posts[drapes->first];
  guint taken = 1;
  while (taken < count && width_of(&drapes[taken], posts) < SLIVER_WIDTH &&
         hy_point_distance(posts[drapes[taken].first].foot, start->foot) < VEIL_WIDTH)
    taken++;
  guint end = drapes[taken - 1].end;
  gboolean meets_next = taken < count && hy_point_distance(posts[end].foot, posts[end - 1].foot) < VEIL_WIDTH;
  const Post *stop = &posts[meets_next ? end : end - 1];
  double width = fabs(stop->foot.x - start->foot.x), height = height_of(posts, drapes->first, end);
  double spanned = fabs((stop->t - start->t) * curtain->panel->edges[0].x);
  HyColor color = tint(curtain, drapes->color, spanned / MAX(width, 0.1));
  const HyPoint corners[] = {start->foot, top_of(curtain, start->foot, height),
                             top_of(curtain, stop->foot, height), stop->foot};
  if (hy_color_channel(color, 3) > 0)
    hy_display_list_add_polygon(curtain->sheet->list, corners, G_N_ELEMENTS(corners), color);
  return taken;
}

void hy_curtain_draw(HyCurtain *curtain) {
  const Drape *drapes = (const Drape *)curtain->drapes->data;
  const Post *posts = (const Post *)curtain->posts->data;
  double step = fabs(curtain->panel->edges[1].x) / (2 * hy_range_radius(curtain->panel->axes[1].range));
  for (guint i = 0; i < curtain->drapes->len;) {
    if (width_of(&drapes[i], posts) >= SLIVER_WIDTH)
      draw_drape(curtain, &drapes[i++], posts);
    else if (step >= SLIVER_WIDTH)
      draw_sliver(curtain, &drapes[i++], posts);
    else
      i += draw_veil(curtain, &drapes[i], curtain->drapes->len - i, posts);
  }
  g_array_set_size(curtain->posts, 0);
  g_array_set_size(curtain->drapes, 0);
}
