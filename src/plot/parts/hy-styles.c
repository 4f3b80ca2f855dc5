#include "plot/parts/hy-styles.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-color-key.h"
#include "plot/parts/hy-doubt.h"
#include "plot/parts/hy-legend.h"

#define FLOW_WIDTH 1.9
#define JUMP_WIDTH 1.25
#define MARKER_RADIUS 3.0

static gboolean colors_by_position(const HySheet *sheet) {
  return sheet->overlay && sheet->columns->len > 1 && sheet->figure->coloring != HY_COLOR_BY_TRACE;
}

static HyLook choose_column_look(const HySheet *sheet, guint trace, guint position) {
  const HyTheme *theme = sheet->theme;
  guint count = sheet->columns->len;
  double share = theme->ramp_start + (theme->ramp_end - theme->ramp_start) * position / (count - 1);
  HyLook look = count > HY_MAX_NAMED_COLUMNS
                    ? (HyLook){hy_theme_ramp(theme, share), HY_LINE_SOLID}
                    : hy_sheet_look(sheet, position, !theme->is_grey || hy_sheet_dots_are_free(sheet));
  /* Other runs are the same columns, dotted and in paler ink. Pale black would be taken for grey. */
  if (trace > 0)
    return (HyLook){hy_color_mix(look.color, theme->background, theme->is_grey ? 0 : 0.45), HY_LINE_DOTTED,
                    look.badge};
  return look;
}

/* Its colour is 0 for the main trace in the usual blue and red. */
static HyLook choose_look(const HySheet *sheet, guint trace, guint position) {
  const HyTrace *source = &sheet->figure->traces[trace];
  if (sheet->figure->coloring == HY_COLOR_BY_TRACE)
    return (HyLook){hy_color_key_color(sheet, source->value), HY_LINE_SOLID};
  if (colors_by_position(sheet))
    return choose_column_look(sheet, trace, position);
  HyColor given = sheet->theme->is_grey ? 0 : source->style.flow_color;
  if (trace == 0)
    return (HyLook){given, HY_LINE_SOLID};
  /* The Zeno plot has no lines, and another run's colour could be taken for a mode's. */
  gboolean has_modes = sheet->key.field != 0, may_dot = !has_modes && sheet->figure->kind != HY_PLOT_ZENO;
  HyLook look =
      hy_sheet_look(sheet, sheet->theme->is_grey ? trace : 1 + (trace - 1) % (HY_PALETTE_SIZE - 1), may_dot);
  return (HyLook){given ? given : look.color, has_modes ? HY_LINE_DOTTED : look.line, look.badge};
}

/* Hundreds of jump lines among dozens of columns would be only a haze, and a slow one. */
static HyLineStyle usual_jump_line(const HySheet *sheet, guint trace) {
  gboolean is_haze =
      sheet->overlay && sheet->columns->len > 48 && sheet->figure->traces[trace].arc->n_jumps > 300;
  return is_haze ? HY_LINE_NONE : HY_LINE_DASHED;
}

/* A throng of curves is drawn finely, and without markers, which would bury it. */
static gboolean is_throng(const HySheet *sheet) {
  return sheet->figure->n_traces * (sheet->overlay ? sheet->columns->len : 1) > HY_MAX_NAMED_COLUMNS ||
         sheet->figure->coloring == HY_COLOR_BY_TRACE;
}

HyCurve hy_styles_make_curve(const HySheet *sheet, guint trace, guint position) {
  const HyTheme *theme = sheet->theme;
  const HyTraceStyle *style = &sheet->figure->traces[trace].style;
  gboolean throng = is_throng(sheet), color_coded = trace == 0 && sheet->key.field != 0;
  double weight = sheet->weight * (style->width > 0 ? MIN(style->width, 10) : 1);
  weight *= throng ? 0.65 : trace > 0 ? 0.85 : 1;

  HyLook look = choose_look(sheet, trace, position);
  HyColor color = look.color;
  HyColor jump_color = color_coded ? theme->frame : color ? color : theme->jump;
  if (trace == 0 && color && color == style->flow_color && !color_coded)
    jump_color = theme->jump;
  if (throng)
    jump_color = hy_color_mix(jump_color, theme->background, 0.5);
  if (style->jump_color && !theme->is_grey && !colors_by_position(sheet))
    jump_color = style->jump_color;

  HyCurve curve = {
      .trace = trace,
      .index = sheet->plot->indexes->pdata[trace],
      .arc = sheet->figure->traces[trace].arc,
      .flow = {color ? color : theme->flow, FLOW_WIDTH * weight * (color_coded ? 1.2 : 1),
               style->flow_line ? style->flow_line : look.line},
      .jump = {jump_color, JUMP_WIDTH * weight,
               style->jump_line ? style->jump_line : usual_jump_line(sheet, trace)},
      .start_marker = style->start_marker ? style->start_marker
                      : throng            ? HY_MARKER_NONE
                                          : HY_MARKER_RING,
      .end_marker = style->end_marker ? style->end_marker
                    : throng          ? HY_MARKER_NONE
                                      : HY_MARKER_DISC,
      .badge = look.badge,
      .marker_radius = MARKER_RADIUS * weight,
      .marks_changes_only = colors_by_position(sheet),
      .color_coded = color_coded,
      .first_doubtful_row = hy_doubt_first_row(sheet, trace),
  };
  curve.slide = (HyStroke){color ? color : theme->slide, 1.9 * curve.flow.width, curve.flow.style};
  return curve;
}

/* A label of words heads the values. A symbol goes with each of them. */
static void add_modes(HySheet *sheet, HyStroke stroke) {
  const HyColorKey *key = &sheet->key;
  const HyAxisLabel *label = &key->label;
  gboolean heads = key->n_modes > 0 && label->short_text && !g_str_equal(label->text, label->short_text);
  if (heads)
    hy_legend_add(sheet, (HyLegendEntry){g_strconcat(label->text, ":", NULL),
                                         .short_text = g_strconcat(label->short_text, ":", NULL)});
  for (guint i = 0; i < key->n_modes; i++) {
    g_autofree char *value = hy_color_key_name_mode(key, i);
    char *text = heads || !*label->text ? g_strdup(value) : g_strdup_printf("%s = %s", label->text, value);
    HyLook look = key->mode_looks[i];
    hy_legend_add(sheet, (HyLegendEntry){text, hy_look_apply(look, stroke), .badge = look.badge});
  }
}

static void add_columns(HySheet *sheet) {
  /* A label that all have is on the axis. */
  gboolean by_name = *hy_sheet_shared_label(sheet) != '\0';
  for (guint i = 0; i < sheet->columns->len; i++) {
    g_auto(HyAxisLabel) label = hy_sheet_label_column(sheet, g_array_index(sheet->columns, guint, i));
    char *text = g_strdup(by_name && label.short_text ? label.short_text : label.text);
    HyCurve curve = hy_styles_make_curve(sheet, 0, i);
    hy_legend_add(sheet, (HyLegendEntry){text, curve.flow, .badge = curve.badge,
                                         .short_text = g_steal_pointer(&label.short_text)});
  }
}

static void add_traces(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  for (guint i = 0; i < figure->n_traces; i++) {
    const char *label = figure->traces[i].label;
    HyCurve curve = hy_styles_make_curve(sheet, i, 0);
    HyStroke stroke = curve.flow;
    if (colors_by_position(sheet) || (i == 0 && sheet->key.field != 0))
      stroke.color = i == 0 ? sheet->theme->text : sheet->theme->frame;
    if (label && *label)
      hy_legend_add(sheet, (HyLegendEntry){g_strdup(label), stroke, .badge = curve.badge});
  }
}

void hy_styles_fill_legend(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  const HyArc *arc = hy_sheet_main_arc(sheet);
  if (!arc || figure->coloring == HY_COLOR_BY_TRACE)
    return;
  HyCurve main = hy_styles_make_curve(sheet, 0, 0);
  add_modes(sheet, main.flow);
  if (colors_by_position(sheet) && !main.color_coded && !sheet->key.has_bar)
    add_columns(sheet);
  if (figure->n_traces > 1 || figure->legend == HY_LEGEND_SHOWN)
    add_traces(sheet);
  if (figure->kind == HY_PLOT_ZENO || main.color_coded || colors_by_position(sheet))
    return;

  gboolean slides = arc->slides && arc->slides->len > 0;
  gboolean explain = sheet->legend->len == 0 && (slides || figure->legend == HY_LEGEND_SHOWN);
  if (explain)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(C_("legend", "Flow")), main.flow});
  if (slides)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(C_("legend", "Sliding")), main.slide});
  if (explain && arc->n_jumps > 0)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(C_("legend", "Jump")), main.jump, 0, main.end_marker});
}
