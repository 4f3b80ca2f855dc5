#include "view/hy-orbit-chart.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "type/hy-label.h"

#define CIRCLE_POINTS 180
/* The axes reach at least so far, so that they stand still while a multiplier leaves the circle. One that is
 * beyond the second is not fitted, since the circle would shrink to a dot. */
#define LEAST_REACH 1.5
#define MOST_REACH 6.0
#define MAX_CAPTIONS 4
/* As in hy-orbit.h: the accuracy of a multiplier. */
#define NEUTRAL 1e-8

char *hy_multiplier_format(double complex multiplier, int digits) {
  const char *sign = creal(multiplier) < 0 ? "−" : "", *real = HY_ROUNDED(fabs(creal(multiplier)), digits);
  return cimag(multiplier) == 0
             ? g_strconcat(sign, real, NULL)
             : g_strdup_printf("%s%s %s %si", sign, real, cimag(multiplier) < 0 ? "−" : "+",
                               HY_ROUNDED(fabs(cimag(multiplier)), digits));
}

static double radius_of(const HyOrbit *orbit) {
  return orbit && orbit->n_multipliers > 0 ? cabs(orbit->multipliers[0]) : 0;
}

static void add_circle(HySketch *sketch, const HyTheme *theme) {
  HyPoint circle[CIRCLE_POINTS + 1];
  for (guint i = 0; i <= CIRCLE_POINTS; i++)
    circle[i] = (HyPoint){cos(2 * G_PI * i / CIRCLE_POINTS), sin(2 * G_PI * i / CIRCLE_POINTS)};
  const HyPoint cross[] = {{-100, 0}, {100, 0}, {NAN, NAN}, {0, -100}, {0, 100}};
  hy_sketch_add(sketch, (HyChartShape){circle, CIRCLE_POINTS, .fill = hy_color_fade(theme->flow, 0.1)});
  hy_sketch_add(sketch, (HyChartShape){cross, G_N_ELEMENTS(cross), theme->frame, 1});
  hy_sketch_add(sketch, (HyChartShape){circle, CIRCLE_POINTS + 1, theme->dim_text, 1.5});
}

static void add_multipliers(HySketch *sketch, const HyTheme *theme, const HyOrbit *orbit) {
  for (guint i = 0; i < orbit->n_multipliers; i++) {
    double complex value =
        cabs(orbit->multipliers[i]) < NEUTRAL * fmax(radius_of(orbit), 1) ? 0 : orbit->multipliers[i];
    gboolean is_outside = cabs(value) > 1 + NEUTRAL;
    g_autofree char *text = hy_multiplier_format(value, 3);
    hy_sketch_add(
        sketch,
        (HyChartShape){&(HyPoint){creal(value), cimag(value)}, 1, is_outside ? theme->jump : theme->flow, 6.5,
                       .marker = is_outside ? HY_MARKER_DIAMOND : HY_MARKER_DISC,
                       .caption = i < MAX_CAPTIONS ? hy_sketch_keep(sketch, hy_label_escape(text)) : NULL});
  }
}

static char *title_of(const HyOrbit *orbit) {
  if (!orbit)
    return g_strdup(_("No orbit"));
  if (orbit->period == 0) {
    g_autofree char *words = hy_orbit_describe(orbit);
    return g_strdup_printf(_("The orbit is %s"), words);
  }
  const char *period = HY_ROUNDED(orbit->period, 4);
  g_autofree char *jumps =
      orbit->jump_count == 0
          ? g_strdup(_("no jumps"))
          : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u jump", "%u jumps", orbit->jump_count),
                            orbit->jump_count);
  return g_strdup_printf(orbit->is_stable                 ? _("Stable cycle of period %s with %s")
                         : radius_of(orbit) > 1 + NEUTRAL ? _("Unstable cycle of period %s with %s")
                                                          : _("Neutral cycle of period %s with %s"),
                         period, jumps);
}

static void add_verdict(HySketch *sketch, const HyOrbit *orbit) {
  const char *radius = HY_ROUNDED(radius_of(orbit) < NEUTRAL ? 0 : radius_of(orbit), 3);
  if (orbit->n_multipliers == 0)
    hy_sketch_note(sketch, _("It has no multipliers: its neighbours differ only in phase."));
  else if (orbit->is_stable)
    hy_sketch_note(sketch, _("All multipliers are inside the circle; the largest has modulus %s."), radius);
  else if (radius_of(orbit) <= 1 + NEUTRAL)
    hy_sketch_note(sketch, _("A multiplier is on the circle, so they do not decide its stability."));
  else if (cimag(orbit->multipliers[0]) != 0)
    hy_sketch_note(sketch, _("A pair is outside: a small error winds, and grows %s times a period."), radius);
  else if (creal(orbit->multipliers[0]) < 0)
    hy_sketch_note(sketch, _("One is beyond −1: a small error flips, and grows %s times a period."), radius);
  else
    hy_sketch_note(sketch, _("One is beyond 1: a small error grows %s times a period."), radius);
  if (orbit->n_conserved > 0)
    hy_sketch_note(sketch, _("It is one of a family, since a quantity is conserved."));
  for (guint i = 0; orbit->notes && orbit->notes[i]; i++)
    hy_sketch_note(sketch, "%s", orbit->notes[i]);
}

void hy_orbit_chart_describe(const HyFoundOrbit *found, const HyView *view, HySketch *sketch,
                             HyFigure *figure) {
  const HyOrbit *orbit = found->orbit;
  HyTheme theme = hy_sketch_begin(sketch, figure);
  add_circle(sketch, &theme);
  if (orbit) {
    add_multipliers(sketch, &theme, orbit);
    add_verdict(sketch, orbit);
  } else {
    hy_sketch_note_sentence(sketch, found->excuse);
  }
  HyPoint reach = {LEAST_REACH, 1.15};
  for (guint i = 0; orbit && i < orbit->n_multipliers; i++)
    if (cabs(orbit->multipliers[i]) < MOST_REACH)
      reach = (HyPoint){fmax(reach.x, ceil(2 * fabs(creal(orbit->multipliers[i])) + 0.2) / 2),
                        fmax(reach.y, fabs(cimag(orbit->multipliers[i])) + 0.15)};
  figure->kind = HY_PLOT_CHART;
  figure->equal_axes = TRUE;
  figure->extent = (HyRect){-reach.x, -reach.y, 2 * reach.x, 2 * reach.y};
  figure->x_label = _("Real part");
  figure->y_label = _("Imaginary part");
  for (guint i = 0; i < MIN(view->orbitlim->len, 2); i++)
    hy_viewport_set_range(&figure->view, i == 0 ? HY_AXIS_CHART_X : HY_AXIS_CHART_Y,
                          g_array_index(view->orbitlim, HyRange, i));
  hy_picture_dress(view, figure);
  figure->title = view->title ? view->title : hy_sketch_keep(sketch, title_of(orbit));
  hy_sketch_finish(sketch, figure);
}

HyDisplayList *hy_orbit_chart_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                   GError **error) {
  g_return_val_if_fail(picture->orbit, NULL);
  if (!picture->orbit->orbit)
    return hy_picture_refuse(error, picture->orbit->excuse);
  g_autoptr(HySketch) sketch = hy_sketch_new();
  HyFigure figure = *sheet;
  hy_orbit_chart_describe(picture->orbit, picture->view, sketch, &figure);
  return hy_export_draw(&figure, format, error);
}
